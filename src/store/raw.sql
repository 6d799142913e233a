-- name: find_mould
SELECT id FROM mould WHERE sentence = ? AND hash = ?;

-- name: add_mould
INSERT INTO mould (sentence, hash, ending) VALUES (?, ?, ?) RETURNING id;

-- name: add_hole
INSERT INTO hole (mould, position, lead, token, clock) VALUES (?, ?, ?, ?, ?);
