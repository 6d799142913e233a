-- name: pieces
SELECT numbers FROM shape_list;

-- name: add
INSERT INTO shape_list (numbers) VALUES (?);

-- name: clear
DELETE FROM shape_list;
