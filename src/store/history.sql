-- Reverting. ?1 is the version gone back to, or the batch taken out; ?2 is the new version.

-- name: batch_state
SELECT count(*) > 0, coalesce(max(to_version IS NULL), 0) FROM holding WHERE batch = ?;

-- name: batch_sentences
SELECT sentence, count(*) FROM reading CROSS JOIN arrival ON arrival.id BETWEEN first_arrival AND last_arrival
WHERE batch = ? GROUP BY sentence;

-- name: release_batch
UPDATE holding SET to_version = ?2 WHERE batch = ?1 AND to_version IS NULL;

-- name: release_later_batches
UPDATE holding SET to_version = ?2
WHERE to_version IS NULL AND batch NOT IN (SELECT batch FROM batches_by_version WHERE version = ?1);

-- name: hold_earlier_batches
INSERT INTO holding (reading, first_arrival, last_arrival, batch, from_version)
SELECT reading, first_arrival, last_arrival, batch, ?2 FROM holding
WHERE from_version <= ?1 AND to_version > ?1
AND batch NOT IN (SELECT batch FROM holding WHERE to_version IS NULL);

-- name: redate_words
UPDATE word SET first_version = NULL, last_version = NULL
WHERE frequency = 0 AND first_version IS NOT NULL;

UPDATE word SET first_version = first_batch, last_version = last_batch
FROM (SELECT word, min(batch) AS first_batch, max(batch) AS last_batch
      FROM word_use WHERE batch IN (SELECT batch FROM holding WHERE to_version IS NULL)
      GROUP BY word)
WHERE id = word AND (first_version, last_version) IS NOT (first_batch, last_batch);

-- Pruning.

-- name: drop_versions
DELETE FROM version WHERE id < ?;

-- name: drop_unreachable
-- All that only versions before the oldest could show. Types stay, so that no id is used again, and
-- so does their lineage.
DELETE FROM surprise WHERE version < (SELECT min(id) FROM version);
DELETE FROM past_type WHERE to_version <= (SELECT min(id) FROM version);
DELETE FROM trait WHERE to_version <= (SELECT min(id) FROM version);
DELETE FROM template WHERE to_version <= (SELECT min(id) FROM version);
DELETE FROM filling WHERE to_version <= (SELECT min(id) FROM version);
DELETE FROM field WHERE (sentence, from_version) NOT IN (SELECT sentence, from_version FROM filling);
DELETE FROM past_rule WHERE to_version <= (SELECT min(id) FROM version);
DELETE FROM past_sentence WHERE to_version <= (SELECT min(id) FROM version);
DELETE FROM note WHERE to_version <= (SELECT min(id) FROM version);
DELETE FROM holding WHERE to_version <= (SELECT min(id) FROM version);
DELETE FROM word_use WHERE batch NOT IN (SELECT batch FROM holding);
DELETE FROM reading WHERE batch NOT IN (SELECT batch FROM holding);
DELETE FROM arrival WHERE reading NOT IN (SELECT id FROM reading);
DELETE FROM sentence WHERE occurrences = 0 AND since <= (SELECT min(id) FROM version);
DELETE FROM rule WHERE anchor IS NULL AND since <= (SELECT min(id) FROM version);

-- name: past_bodies
SELECT body FROM rule WHERE anchor IS NULL;

-- name: idle_words
SELECT id, text FROM word WHERE mentions = 0 AND id NOT IN (SELECT word FROM word_use);

-- name: drop_word
DELETE FROM word WHERE id = ?;
