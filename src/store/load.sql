-- name: types
SELECT id, coalesce(name, symbol), frequency, prior, rules, 0 FROM type
WHERE rules > 0 AND since <= ?1
UNION ALL
SELECT id, coalesce(name, symbol), past.frequency, past.prior, past.rules, 0
FROM past_type past CROSS JOIN type ON id = past.type
WHERE to_version > ?1 AND from_version <= ?1
ORDER BY 1;

-- name: rules
SELECT id, head, body, frequency, prior FROM rule NOT INDEXED
WHERE anchor IS NOT NULL AND since <= ?1
UNION ALL
SELECT id, head, body, past.frequency, past.prior FROM past_rule past CROSS JOIN rule ON id = rule
WHERE to_version > ?1 AND from_version <= ?1
ORDER BY 1;

-- name: phrase_rules
SELECT id, head, body, frequency, prior FROM rule
WHERE id IN (SELECT id FROM rule WHERE anchor >= 0) AND since <= ?1
UNION ALL
SELECT id, head, body, past.frequency, past.prior FROM past_rule past CROSS JOIN rule ON id = rule
WHERE to_version > ?1 AND from_version <= ?1
  AND (instr(body, ' ') OR EXISTS (SELECT 1 FROM type WHERE symbol = body))
ORDER BY 1;

-- name: rare_word_rules
SELECT * FROM (
    SELECT id, head, body, frequency, prior FROM rule NOT INDEXED
    WHERE anchor < 0 AND since <= ?1 AND frequency <= ?2
    UNION ALL
    SELECT id, head, body, past.frequency, past.prior
    FROM past_rule past CROSS JOIN rule ON id = rule
    WHERE to_version > ?1 AND from_version <= ?1 AND past.frequency <= ?2
      AND NOT instr(body, ' ') AND NOT EXISTS (SELECT 1 FROM type WHERE symbol = body)
    ORDER BY 1 DESC LIMIT ?3)
ORDER BY 1;

-- name: word_rules
SELECT id, head, body, frequency, prior FROM rule
WHERE body = ?2 AND anchor IS NOT NULL AND since <= ?1
UNION ALL
SELECT rule.id, head, body, past.frequency, past.prior
FROM rule CROSS JOIN version CROSS JOIN past_rule past ON to_version = version.id AND rule = rule.id
WHERE body = ?2 AND version.id > ?1 AND version.id <= since AND from_version <= ?1
ORDER BY 2;

-- name: rule
SELECT head, body FROM rule WHERE id = ?;

-- name: words
SELECT id, text FROM word;

-- name: sentences
SELECT id, text,
       iif(since <= ?1, occurrences,
           (SELECT occurrences FROM past_sentence
            WHERE sentence = id AND to_version > ?1 ORDER BY to_version LIMIT 1)),
       iif(since <= ?1, derivation,
           coalesce((SELECT derivation FROM past_sentence
                     WHERE sentence = id AND to_version > ?1 AND derivation IS NOT NULL
                     ORDER BY to_version LIMIT 1), derivation))
FROM sentence WHERE first_version <= ?1 AND id BETWEEN ?2 AND ?3 ORDER BY id;

-- name: derivations
-- Every one that the sentence has had, the newest first.
SELECT derivation, since FROM sentence WHERE hash = ?1 AND text = ?2
UNION ALL
SELECT past.derivation, from_version FROM sentence CROSS JOIN past_sentence past ON sentence = id
WHERE hash = ?1 AND text = ?2 AND past.derivation IS NOT NULL
ORDER BY 2 DESC;
