-- name: add_version
INSERT INTO version (
    id, created_at, action, method, tag, message, date,
    sentences, tokens, distinct_sentences, distinct_tokens, words, types, rules, mentions,
    grammar_bits, data_bits, adaptive_grammar_bits, adaptive_data_bits,
    batch_sentences, batch_tokens, new_sentences, unknown_words, measured_sentences)
VALUES (?, strftime('%Y-%m-%dT%H:%M:%SZ', 'now'), ?, ?, ?, ?, ?,
        ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0, 0);

-- name: set_novelty
UPDATE version SET unknown_words = ?2, unknown_share = ?3 / batch_tokens, measured_sentences = ?4,
                   unparsed_share = ?5, bits_per_token = ?6
WHERE id = ?1;

-- name: add_surprise
INSERT INTO surprise (version, rank, sentence, bits) VALUES (?, ?, ?, ?);

-- Words.

-- name: last_word
SELECT max(id) FROM word;

-- name: add_words
INSERT OR ROLLBACK INTO word (id, text, mentions, frequency, first_version, last_version)
VALUES (?, ?, ?, ?, ?, ?);

-- name: change_word
UPDATE word SET mentions = ?2, frequency = frequency + ?3,
                first_version = coalesce(first_version, ?4), last_version = coalesce(?4, last_version)
WHERE id = ?1;

-- Sentences.

-- name: last_sentence
SELECT max(last_id, coalesce((SELECT max(id) FROM sentence), 0)) FROM counter WHERE name = 'sentence';

-- name: add_sentences
INSERT OR ROLLBACK INTO sentence
    (id, hash, occurrences, first_version, since, length, text, derivation)
VALUES (?, ?, ?, ?, ?, ?, ?, ?);

-- name: retire_sentence
INSERT OR ROLLBACK INTO past_sentence (sentence, to_version, from_version, occurrences, derivation)
SELECT id, ?2, since, occurrences, iif(?3, derivation, NULL) FROM sentence WHERE id = ?1;

-- name: change_sentence
UPDATE sentence SET since = ?2, occurrences = ?3, derivation = coalesce(?4, derivation)
WHERE id = ?1;

-- name: count_departed
UPDATE counter SET last_id = last_id + ? WHERE name = 'departed';

-- Types.

-- name: last_type
SELECT max(id) FROM type;

-- name: put_types
INSERT OR ROLLBACK INTO type (id, symbol, first_version, since, frequency, prior, rules, mentions)
VALUES (?, ?, ?, ?, ?, ?, ?, ?)
ON CONFLICT (id) DO UPDATE SET since = excluded.since, frequency = excluded.frequency,
    prior = excluded.prior, rules = excluded.rules, mentions = excluded.mentions;

-- name: retire_types
INSERT OR ROLLBACK INTO past_type (to_version, type, from_version, frequency, prior, rules)
VALUES (?, ?, ?, ?, ?, ?);

-- name: add_descents
INSERT OR ROLLBACK INTO descent (version, position, operator, type, source, name)
VALUES (?, ?, ?, ?, ?, ?);

-- Rules.

-- name: last_rule
SELECT max(id) FROM rule;

-- name: add_rules
INSERT OR ROLLBACK INTO rule
    (id, head, body, anchor, first_version, last_used, since, frequency, prior)
VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?);

-- name: change_rule
UPDATE rule SET since = ?2, last_used = iif(?3 > frequency, ?2, last_used), frequency = ?3,
                prior = ?4
WHERE id = ?1;

-- name: anchor_rule
UPDATE rule SET anchor = ?2 WHERE id = ?1;

-- name: count_bigrams
INSERT OR ROLLBACK INTO bigram (left_symbol, right_symbol, frequency) VALUES (?, ?, ?)
ON CONFLICT DO UPDATE SET frequency = frequency + excluded.frequency;

-- name: drop_spent_bigram
DELETE FROM bigram WHERE left_symbol = ? AND right_symbol = ? AND frequency = 0;
