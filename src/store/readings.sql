-- name: same_opening
-- The corpus's readings of sources that began with the same sentence.
SELECT first_position, length, source_length, penultimate_digest, last_digest, source FROM reading
WHERE first_digest = ?
  AND EXISTS (SELECT 1 FROM holding WHERE holding.batch = reading.batch AND to_version IS NULL);

-- name: hold
INSERT INTO holding (batch, from_version) VALUES (?1, ?1);

-- name: add_reading
INSERT INTO reading (batch, date, source, first_position, length, source_length,
                     first_digest, penultimate_digest, last_digest)
VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id;

-- name: add_occurrences
INSERT OR ROLLBACK INTO occurrence (reading, position, line, sentence, metadata)
VALUES (?, ?, ?, ?, ?);
