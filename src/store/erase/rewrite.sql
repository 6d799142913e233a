-- name: is_recut
-- Whether a version may have given the arrivals other sentences.
SELECT action IN ('rebuild', 'revert') FROM version WHERE id = ?;

-- name: set_totals
UPDATE version SET sentences = ?2, tokens = ?3, distinct_sentences = ?4, distinct_tokens = ?5,
                   words = ?6, types = ?7, rules = ?8, mentions = ?9, grammar_bits = ?10,
                   data_bits = ?11, adaptive_grammar_bits = ?12, adaptive_data_bits = ?13
WHERE id = ?1;

-- name: clear
DELETE FROM rule_change;
DELETE FROM past_type;

-- name: clear_sentence
DELETE FROM past_sentence WHERE sentence = ?;

-- Each add_ takes an id, an interval and a state.

-- name: add_type
INSERT OR ROLLBACK INTO past_type (type, from_version, to_version, frequency, prior, rules)
VALUES (?, ?, ?, ?, ?, ?);

-- name: add_sentence
INSERT OR ROLLBACK INTO past_sentence (sentence, from_version, to_version, occurrences, derivation)
VALUES (?, ?, ?, ?, ?);

-- Each date_ takes an id, `since`, a new first version or NULL, and the last that raised its count.

-- name: date_rule
UPDATE rule SET since = ?2, first_version = coalesce(?3, first_version),
                last_used = iif(?4 > (SELECT min(id) FROM version), ?4, min(last_used, ?4))
WHERE id = ?1;

-- name: date_type
UPDATE type SET since = ?2, first_version = coalesce(?3, first_version) WHERE id = ?1;

-- name: date_sentence
UPDATE sentence SET since = ?2, first_version = coalesce(?3, first_version) WHERE id = ?1;
