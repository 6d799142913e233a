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
