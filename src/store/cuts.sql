-- name: retire_setting
INSERT INTO past_setting (to_version, tokens, lowercase, icu, log_layouts)
SELECT ?, tokens, lowercase, icu, log_layouts FROM setting;

-- name: retire_masks
INSERT INTO past_mask (to_version, id, text) SELECT ?, id, text FROM mask;

-- name: drop_masks
DELETE FROM mask;

-- name: drop_setting
DELETE FROM setting;

-- name: raw_texts
-- Text that is its tokens with spaces between them may have come already cut.
SELECT id, raw, raw = (SELECT text FROM sentence WHERE sentence.id = whole_arrival.sentence) COLLATE NOCASE,
       date, time
FROM whole_arrival WHERE id BETWEEN ? AND ? ORDER BY id;

-- name: retire
INSERT OR ROLLBACK INTO past_cut (arrival, to_version, from_version, sentence, mould, text)
SELECT id, ?5, coalesce((SELECT max(to_version) FROM past_cut WHERE arrival = ?1), 0),
       sentence, mould, text
FROM arrival WHERE id = ?1 AND (sentence, mould, text) IS NOT (?2, ?3, ?4);

-- name: change
UPDATE arrival SET sentence = ?2, mould = ?3, text = ?4, time = ?5
WHERE id = ?1 AND (sentence, mould, text, time) IS NOT (?2, ?3, ?4, ?5);

-- Reverting. ?1 is the version gone back to; ?2 is the new version.

-- name: retire_for_revert
INSERT INTO past_cut (arrival, to_version, from_version, sentence, mould, text)
SELECT id, ?2, (SELECT max(to_version) FROM past_cut later WHERE later.arrival = id),
       now.sentence, now.mould, now.text
FROM holding CROSS JOIN past_cut past ON past.arrival BETWEEN first_arrival AND last_arrival
CROSS JOIN arrival now ON id = past.arrival
WHERE holding.from_version <= ?1 AND coalesce(holding.to_version > ?1, TRUE)
  AND past.from_version <= ?1 AND past.to_version > ?1;

-- name: restore
UPDATE arrival SET (sentence, mould, text) = (
    SELECT sentence, mould, text FROM past_cut
    WHERE past_cut.arrival = id AND from_version <= ?1 AND to_version > ?1)
WHERE id IN (SELECT arrival FROM past_cut WHERE to_version = ?2);

-- name: restore_icu
UPDATE setting SET icu = (SELECT icu FROM past_setting WHERE to_version = ?);
