-- name: between
SELECT id, sentence FROM arrival WHERE id BETWEEN ?2 AND ?3 ORDER BY id;

-- name: of_sentence
SELECT id, sentence FROM arrival WHERE sentence = ?2 AND id >= ?3 ORDER BY id;

-- The same for a version ?1 after which the arrivals were cut anew.

-- name: between_as_cut
SELECT id, coalesce(past.sentence, now.sentence)
FROM main.arrival now LEFT JOIN past_cut past ON past.arrival = id AND from_version <= ?1 AND to_version > ?1
WHERE id BETWEEN ?2 AND ?3 ORDER BY id;

-- name: of_sentence_as_cut
SELECT arrival, sentence FROM past_cut
WHERE sentence = ?2 AND arrival >= ?3 AND from_version <= ?1 AND to_version > ?1
UNION ALL
SELECT id, sentence FROM main.arrival
WHERE sentence = ?2 AND id >= ?3
  AND NOT EXISTS (SELECT 1 FROM past_cut WHERE past_cut.arrival = id AND to_version > ?1)
ORDER BY 1;

-- name: whole
SELECT batch, line,
       coalesce((SELECT sentence FROM past_cut WHERE arrival = ?2 AND from_version <= ?1 AND to_version > ?1), sentence),
       time, source, date, metadata, raw
FROM whole_arrival WHERE id = ?2;

-- name: is_held
SELECT 1 FROM arrival CROSS JOIN holding USING (reading)
WHERE id = ?2 AND id BETWEEN first_arrival AND last_arrival
  AND from_version <= ?1 AND coalesce(to_version > ?1, TRUE);

-- name: start_of_batch
SELECT min(first_arrival) FROM reading WHERE batch = ?;
