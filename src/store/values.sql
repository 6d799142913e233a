-- name: between
SELECT mould, text FROM arrival WHERE id BETWEEN ?1 AND ?2 ORDER BY id;

-- name: holes
SELECT sentence, iif(clock IS NULL, token, NULL)
FROM mould LEFT JOIN hole ON hole.mould = id WHERE id = ?1 ORDER BY position;
