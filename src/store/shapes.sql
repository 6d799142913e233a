-- name: pieces
SELECT numbers FROM shape_list ORDER BY id;

-- name: add
INSERT INTO shape_list (numbers) VALUES (?);

-- name: clear
DELETE FROM shape_list;
