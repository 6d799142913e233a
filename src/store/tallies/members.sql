-- name: words
SELECT * FROM word_member WHERE run IN (SELECT id FROM run) AND type = ?

-- name: phrases
SELECT * FROM phrase_member WHERE run IN (SELECT id FROM run) AND type = ? ORDER BY run

-- name: word_text
SELECT text FROM word WHERE id = ?

-- name: sentence_text
SELECT text FROM sentence WHERE id = ?
