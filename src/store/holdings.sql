-- name: reading_of
SELECT reading.id, last_arrival, batch FROM arrival CROSS JOIN reading ON reading.id = reading
WHERE arrival.id = ?;

-- name: all_rows
SELECT first_arrival, last_arrival, from_version, to_version FROM holding WHERE reading = ?;

-- name: held_rows
SELECT first_arrival, last_arrival, from_version, NULL FROM holding
WHERE reading = ? AND to_version IS NULL;

-- name: drop
DELETE FROM holding WHERE reading = ? AND first_arrival = ? AND from_version = ?;

-- name: add
INSERT INTO holding (reading, batch, first_arrival, last_arrival, from_version, to_version)
VALUES (?, ?, ?, ?, ?, ?);

-- name: release_later
UPDATE holding SET to_version = ?2 WHERE to_version IS NULL AND from_version > ?1;

-- name: hold_earlier
INSERT INTO holding (reading, batch, first_arrival, last_arrival, from_version)
SELECT reading, batch, first_arrival, last_arrival, ?2 FROM holding
WHERE from_version <= ?1 AND to_version > ?1;
