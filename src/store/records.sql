-- name: has_word
SELECT 1 FROM word WHERE text = ?1;

-- name: has_sentence
SELECT 1 FROM sentences_by_version
WHERE version = ?1 AND sentence = (SELECT id FROM sentence WHERE hash = ?2 AND text = ?3);

-- name: longest_sentence
SELECT max(length) FROM sentences_by_version held CROSS JOIN sentence ON id = held.sentence
WHERE version = ?1;

-- name: types_of_word
SELECT type, frequency FROM word_members WHERE expression = ?1;

-- name: types_of_phrase
SELECT type, frequency FROM members WHERE expression = ?1;

-- name: oldest_version
SELECT min(id) FROM version;

-- name: versions
SELECT * FROM versions WHERE version <= ?1 ORDER BY version;

-- name: history
-- A state may have begun in a version that has been pruned.
WITH state (version, frequency, rules) AS (
    SELECT since, frequency, rules FROM type WHERE id = ?1
    UNION ALL
    SELECT from_version, frequency, rules FROM past_type
    WHERE to_version IN (SELECT id FROM version) AND type = ?1)
SELECT * FROM (
    SELECT version, (SELECT tag FROM version WHERE id = version) AS tag, frequency, rules
    FROM state WHERE version <= ?2 ORDER BY version DESC LIMIT ?3)
ORDER BY version;

-- name: lineage
SELECT version, operator,
       (SELECT symbol FROM type WHERE id = type) AS type,
       (SELECT symbol FROM type WHERE id = source) AS source
FROM (SELECT * FROM descent WHERE (type = ?1 OR source = ?1) AND +version <= ?2
      ORDER BY version DESC, position DESC LIMIT ?3)
ORDER BY version, position;

-- name: descents
SELECT operator = 'merge', type, source FROM descent
WHERE version > ?1 AND version <= ?2 AND operator IN ('merge', 'split') AND source IS NOT NULL
ORDER BY version, position;
