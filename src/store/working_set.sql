-- name: word
SELECT id, mentions FROM word WHERE text = ?;

-- name: departed
SELECT last_id FROM counter WHERE name = 'departed';
