-- name: types
SELECT id, coalesce(name, symbol) FROM type WHERE rules > 0 AND since <= ?1
UNION ALL
SELECT id, coalesce(name, symbol) FROM past_type CROSS JOIN type ON id = type
WHERE to_version > ?1 AND from_version <= ?1
ORDER BY 1;

-- name: rules
SELECT id, head, body, frequency, prior FROM rule NOT INDEXED
WHERE anchor IS NOT NULL AND since <= ?1
UNION ALL
SELECT id, head, body, past.frequency, past.prior FROM past_rule past CROSS JOIN rule ON id = rule
WHERE to_version > ?1 AND from_version <= ?1
ORDER BY 1;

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
FROM sentence WHERE first_version <= ?1 ORDER BY id;

-- name: derivations
-- Every one that the sentence has had, the newest first.
SELECT derivation, since FROM sentence WHERE hash = ?1 AND text = ?2
UNION ALL
SELECT past.derivation, from_version FROM sentence CROSS JOIN past_sentence past ON sentence = id
WHERE hash = ?1 AND text = ?2 AND past.derivation IS NOT NULL
ORDER BY 2 DESC;
