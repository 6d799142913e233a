-- name: between
SELECT id, sentence FROM arrival WHERE id BETWEEN ? AND ? ORDER BY id;

-- name: of_sentence
SELECT id, sentence FROM arrival WHERE sentence = ? ORDER BY id;

-- name: whole
SELECT batch, line, sentence, time, source, date, metadata, raw FROM whole_arrival WHERE id = ?;

-- name: first_held
SELECT id FROM arrival CROSS JOIN holding USING (reading)
WHERE sentence = ?2 AND id BETWEEN first_arrival AND last_arrival
  AND from_version <= ?1 AND coalesce(to_version > ?1, TRUE)
ORDER BY id LIMIT 1;
