-- name: is_emile
SELECT method = 'emile' FROM version WHERE id = ?;

-- name: newest
SELECT max(id) FROM version;

-- name: any
SELECT 1 FROM block LIMIT 1;

-- name: clear
DELETE FROM block;
DELETE FROM block_member;

-- name: add_block
INSERT OR ROLLBACK INTO block (id, type) VALUES (?, ?);

-- name: add_member
INSERT OR ROLLBACK INTO block_member (block, side, role, sentence, start, size)
VALUES (?, ?, ?, ?, ?, ?);

-- name: members_of_type
SELECT side, role, sentence, start, size
FROM block CROSS JOIN block_member ON block = id WHERE type = ?;

-- name: sentence_text
SELECT text FROM sentence WHERE id = ?;
