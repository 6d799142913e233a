-- name: last_arrival
SELECT last_id FROM counter WHERE name = 'arrival';

-- name: count_arrivals
UPDATE counter SET last_id = last_id + ? WHERE name = 'arrival';

-- name: add_reading
INSERT INTO reading (batch, date, tag, source, metadata, first_arrival, last_arrival)
VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING id;

-- name: hold
INSERT INTO holding (reading, first_arrival, last_arrival, batch, from_version)
SELECT id, first_arrival, last_arrival, batch, batch FROM reading WHERE batch = ?;

-- name: add_arrivals
INSERT OR ROLLBACK INTO arrival (id, reading, line, sentence, mould, time, metadata, text)
VALUES (?, ?, ?, ?, ?, ?, ?, ?);

-- Replacing the last arrival of a reading.

-- name: held
SELECT sentence, reading FROM arrival CROSS JOIN holding USING (reading)
WHERE id = ?1 AND id BETWEEN first_arrival AND last_arrival AND to_version IS NULL;

-- name: release
UPDATE holding SET to_version = ?3 WHERE reading = ?2 AND last_arrival = ?1 AND to_version IS NULL;

-- name: hold_rest
INSERT INTO holding (reading, first_arrival, last_arrival, batch, from_version)
SELECT reading, first_arrival, ?1 - 1, batch, ?3 FROM holding
WHERE reading = ?2 AND last_arrival = ?1 AND to_version = ?3 AND first_arrival < ?1;
