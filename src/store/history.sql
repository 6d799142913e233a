-- name: version_before
-- The one before the batch of arrival ?1, if it is still there, and only batches have followed.
SELECT version.id FROM arrival CROSS JOIN reading ON reading.id = reading
CROSS JOIN version ON version.id = batch - 1
WHERE arrival.id = ?1 AND NOT EXISTS (
    SELECT 1 FROM version later
    WHERE later.id > version.id AND (later.action <> 'learn' OR later.method <> version.method));

-- name: pruned_batch
SELECT max(batch) FROM reading
WHERE batch < (SELECT min(id) FROM version) AND ?1 IN (tag, CAST(batch AS TEXT))
  AND NOT EXISTS (SELECT 1 FROM version WHERE version.tag = ?1);

-- name: matching
SELECT id FROM whole_arrival
WHERE id BETWEEN ?1 AND ?2
  AND (instr(raw, ?3) OR instr((SELECT text FROM sentence WHERE sentence.id = whole_arrival.sentence), ?3))
ORDER BY id;

-- Pruning.

-- name: drop_versions
DELETE FROM version WHERE id < ?;

-- name: drop_past
DELETE FROM past_type WHERE to_version <= (SELECT min(id) FROM version);
DELETE FROM rule_change WHERE to_version <= (SELECT min(id) FROM version);
DELETE FROM past_sentence WHERE to_version <= (SELECT min(id) FROM version);
DELETE FROM past_setting WHERE to_version <= (SELECT min(id) FROM version);
DELETE FROM past_mask WHERE to_version <= (SELECT min(id) FROM version);
DELETE FROM past_cut WHERE to_version <= (SELECT min(id) FROM version);
DELETE FROM trait WHERE to_version <= (SELECT min(id) FROM version);
DELETE FROM note WHERE to_version <= (SELECT min(id) FROM version);
DELETE FROM holding WHERE to_version <= (SELECT min(id) FROM version);
DELETE FROM template WHERE to_version <= (SELECT min(id) FROM version);
DELETE FROM filling WHERE to_version <= (SELECT min(id) FROM version);

-- name: drop_arrivals
DELETE FROM arrival WHERE id BETWEEN ? AND ?;

-- name: drop_unreachable
-- All that no version has any more, whether it was pruned or erased. Types stay, so that no id is
-- used again, and so does their lineage.
DELETE FROM reading WHERE id NOT IN (SELECT reading FROM holding);
DELETE FROM past_cut WHERE arrival NOT IN (SELECT id FROM arrival);
DELETE FROM mould WHERE id NOT IN (SELECT mould FROM arrival WHERE mould IS NOT NULL
                                   UNION SELECT mould FROM past_cut WHERE mould IS NOT NULL);
DELETE FROM hole WHERE mould NOT IN (SELECT id FROM mould);
UPDATE counter SET last_id = max(last_id, coalesce((SELECT max(id) FROM sentence), 0))
WHERE name = 'sentence';
DELETE FROM sentence WHERE occurrences = 0 AND since <= (SELECT min(id) FROM version);
DELETE FROM rule WHERE anchor IS NULL AND since <= (SELECT min(id) FROM version);
DELETE FROM trait
WHERE type IN (SELECT id FROM type WHERE rules = 0 AND since <= (SELECT min(id) FROM version));
DELETE FROM surprise
WHERE version < (SELECT min(id) FROM version) OR sentence NOT IN (SELECT id FROM sentence);
DELETE FROM template WHERE rule NOT IN (SELECT id FROM rule);
DELETE FROM filling WHERE rule NOT IN (SELECT id FROM rule) OR sentence NOT IN (SELECT id FROM sentence);
DELETE FROM field WHERE (sentence, from_version) NOT IN (SELECT sentence, from_version FROM filling);

-- name: past_bodies
SELECT body FROM rule WHERE anchor IS NULL;

-- name: idle_words
SELECT id, text FROM word WHERE mentions = 0;

-- name: drop_word
DELETE FROM word WHERE id = ?;
