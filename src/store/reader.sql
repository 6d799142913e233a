-- ?1 is the version, wherever one is needed.

-- name: version
SELECT sentences, tokens, rules, id = (SELECT max(id) FROM version) FROM version WHERE id = ?1;

-- name: types
-- Those with ids from ?2 to ?3; and unless ?4, only those in the version.
WITH state (type, frequency, prior, rules) AS (
    SELECT id, frequency, prior, rules FROM type
    WHERE rules > 0 AND since <= ?1 AND id BETWEEN ?2 AND ?3 AND NOT ?4
    UNION ALL
    SELECT type, frequency, prior, rules FROM past_type
    WHERE to_version > ?1 AND from_version <= ?1 AND NOT ?4
    UNION ALL
    SELECT id, 0, 0.0, 0 FROM type WHERE ?4 AND id BETWEEN ?2 AND ?3)
SELECT id, symbol, name, first_version, since, state.frequency, state.prior, state.rules, mentions,
       open, spelling_order, helper, kind, category, pattern
FROM state CROSS JOIN type ON id = state.type
LEFT JOIN trait ON trait.type = id AND from_version <= ?1 AND coalesce(to_version > ?1, TRUE)
ORDER BY state.type;

-- Rules come as they are now. Those that have changed since the version may have been in it.

-- name: rule
SELECT id, head, body, frequency, prior, since FROM rule WHERE id = ?;

-- name: rules_of
SELECT id, head, body, frequency, prior, since FROM rule WHERE head = ?;

-- name: rules_with_body
SELECT id, head, body, frequency, prior, since FROM rule WHERE body = ? AND head BETWEEN ? AND ?;

-- name: first_wordless_rules
-- A grammar that has more than are asked for has them close together.
SELECT id, head, body, frequency, prior, since FROM rule WHERE anchor = 0 ORDER BY id LIMIT ?;

-- name: anchored_rules
SELECT rule.id, head, body, rule.frequency, prior, since
FROM word CROSS JOIN rule ON anchor IN (word.id, -word.id) WHERE text = ? AND anchor <> 0;

-- name: retired_rules
SELECT id, head, body, frequency, prior, since FROM rule
WHERE anchor IS NULL AND since > ?1 AND first_version <= ?1 AND (SELECT max(id) FROM version) > ?1;

-- name: other_phrase_rules
-- Those that shape_list lacks, and some for one word.
SELECT id FROM rule WHERE anchor > 0 AND anchor <> 0
UNION ALL
SELECT id FROM rule WHERE anchor IS NULL AND since > ?1 AND (SELECT max(id) FROM version) > ?1;

-- name: rare_word_rules
SELECT id, head, body, frequency, prior, since FROM rule NOT INDEXED
WHERE iif(since <= ?1, anchor < 0 AND frequency <= ?2, coalesce(anchor < 0, TRUE))
  AND first_version <= ?1
ORDER BY id DESC;

-- name: all_rules
-- With ?2, also those that are not in the version.
SELECT id, head, body, frequency, prior, since FROM rule NOT INDEXED
WHERE ?2 OR (anchor IS NOT NULL OR since > ?1) AND first_version <= ?1;

-- name: words
SELECT id, text FROM word;

-- name: sentences
-- Those with ids from ?2 to ?3, as they were.
SELECT id, text,
       iif(since <= ?1, occurrences,
           (SELECT occurrences FROM past_sentence
            WHERE sentence = id AND to_version > ?1 ORDER BY to_version LIMIT 1)),
       iif(since <= ?1, derivation,
           coalesce((SELECT derivation FROM past_sentence
                     WHERE sentence = id AND to_version > ?1 AND derivation IS NOT NULL
                     ORDER BY to_version LIMIT 1), derivation))
FROM sentence WHERE first_version <= ?1 AND id BETWEEN ?2 AND ?3 ORDER BY id;

-- name: sentence_id
SELECT id FROM sentence WHERE hash = ? AND text = ?;
