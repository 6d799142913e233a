-- name: window
SELECT days, batches FROM retention;

-- name: drop_window
DELETE FROM retention;

-- name: add_window
INSERT INTO retention (days, batches) VALUES (?, ?);

-- name: last_batch_outside
SELECT DISTINCT batch FROM holding WHERE to_version IS NULL ORDER BY batch DESC LIMIT 1 OFFSET ?;

-- name: held_up_to
SELECT first_arrival, last_arrival FROM holding WHERE batch <= ? AND to_version IS NULL
ORDER BY first_arrival;

-- name: undated_readings
-- The latest first: the range of their times, whether some have none, and the batch's date.
SELECT reading, min(first_time), max(last_time), max(untimed), (SELECT date FROM reading WHERE id = reading)
FROM (SELECT holding.reading, min(time) AS first_time, max(time) AS last_time,
             count(time) < count(*) AS untimed
      FROM holding INDEXED BY held_now CROSS JOIN arrival ON id BETWEEN first_arrival AND last_arrival
      WHERE holding.reading > ?1 AND to_version IS NULL GROUP BY holding.reading, first_arrival)
GROUP BY reading ORDER BY reading DESC;

-- name: last_dated_reading
SELECT max(reading) FROM reading_day;

-- name: date_reading
INSERT INTO reading_day (reading, first_day, usual_day, last_day) VALUES (?, ?, ?, ?);

-- name: newest_day
SELECT max(last_day) FROM reading_day;

-- name: held_before
-- The runs of the readings that began before day ?1.
SELECT first_arrival, last_arrival, last_day < ?1, usual_day < ?1
FROM reading_day INDEXED BY reading_by_first_day CROSS JOIN holding USING (reading)
WHERE first_day < ?1 AND to_version IS NULL ORDER BY first_arrival;

-- name: arrivals_before
SELECT id FROM arrival WHERE id BETWEEN ?1 AND ?2 AND coalesce(time < ?3, ?4) ORDER BY id;

-- name: drop_days_before
DELETE FROM reading_day WHERE last_day < ?1;

-- name: skip_days_before
UPDATE reading_day SET first_day = ?1 WHERE first_day < ?1;

-- name: reset
DELETE FROM reading_day;

-- name: versions
SELECT (SELECT min(id) FROM version), (SELECT max(id) FROM version),
       (SELECT batch FROM holding INDEXED BY held_now WHERE to_version IS NULL ORDER BY reading LIMIT 1);

-- name: drop_lineage
-- Pruning alone keeps these, which would grow for ever. The last type stays, as ids follow from it.
DELETE FROM descent WHERE version < (SELECT min(id) FROM version) AND name IS NULL;
DELETE FROM type
WHERE rules = 0 AND since <= (SELECT min(id) FROM version) AND name IS NULL
  AND id BETWEEN 1 AND (SELECT max(id) FROM type) - 1
  AND NOT EXISTS (SELECT 1 FROM descent WHERE descent.type = type.id)
  AND NOT EXISTS (SELECT 1 FROM descent WHERE source = type.id)
  AND NOT EXISTS (SELECT 1 FROM correction);
