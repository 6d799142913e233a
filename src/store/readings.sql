-- name: same_opening
SELECT 0, reached, length, penultimate_digest, last_digest, source FROM token_digest
WHERE first_digest = ?
  AND EXISTS (SELECT 1 FROM holding WHERE holding.batch = token_digest.batch AND to_version IS NULL);

-- name: add_digest
INSERT INTO token_digest VALUES (?, ?, ?, ?, ?, ?, ?);

-- name: take_ids
UPDATE counter SET last_id = last_id + ?1 WHERE name = 'arrival' RETURNING last_id - ?1 + 1;

-- name: add_reading
INSERT INTO reading (batch, date, tag, source, metadata, first_arrival, last_arrival)
VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING id;

-- name: hold
INSERT INTO holding (reading, first_arrival, last_arrival, batch, from_version)
SELECT id, first_arrival, last_arrival, batch, batch FROM reading WHERE batch = ?;

-- name: add_arrivals
INSERT OR ROLLBACK INTO arrival (id, reading, line, sentence, mould, time, metadata, text)
VALUES (?, ?, ?, ?, ?, ?, ?, ?);
