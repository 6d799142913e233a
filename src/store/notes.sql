-- name: pieces
SELECT types, numbers FROM note
WHERE from_version <= ?1 AND (to_version IS NULL OR to_version > ?1) ORDER BY from_version;

-- name: end
UPDATE note SET to_version = ? WHERE to_version IS NULL;

-- name: add
INSERT INTO note (from_version, types, numbers) VALUES (?, ?, ?);
