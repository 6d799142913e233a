-- name: held
SELECT first_arrival, last_arrival FROM holding
WHERE (?1 < 0 OR from_version <= ?1 AND coalesce(to_version > ?1, TRUE)) AND batch BETWEEN ?2 AND ?3
ORDER BY first_arrival;

-- name: batch_of_tag
SELECT id FROM version WHERE tag = ?1 UNION ALL SELECT batch FROM reading WHERE tag = ?1;

-- name: newest
SELECT max(id) FROM version;

-- name: shared_value
-- What key ?2 is for the arrivals that were read with ?1, unless they have their own.
SELECT coalesce(
    (SELECT iif(type IN ('true', 'false'), type, value) FROM json_each(metadata) WHERE key = ?2),
    CASE ?2 WHEN 'source' THEN source WHEN 'date' THEN date WHEN 'batch' THEN coalesce(tag, batch) END)
FROM reading WHERE id = (SELECT reading FROM arrival WHERE id = ?1);

-- name: own_values
SELECT id, iif(?3 = 'date', time, NULL),
       iif(metadata IS NULL, NULL, (SELECT iif(type IN ('true', 'false'), type, value)
                                    FROM json_each(metadata) WHERE key = ?3))
FROM arrival WHERE id BETWEEN ?1 AND ?2 AND (metadata IS NOT NULL OR ?3 = 'date' AND time IS NOT NULL);
