-- name: add
INSERT OR ROLLBACK INTO word_use (batch, piece, counts) VALUES (?, ?, ?)

-- name: read
SELECT NULL, * FROM word_use WHERE batch BETWEEN ? AND ? ORDER BY batch

-- name: drop
DELETE FROM word_use WHERE batch BETWEEN ? AND ?

-- name: sentence_text
SELECT text FROM sentence WHERE id = ?

-- name: word_id
SELECT id FROM word WHERE text = ?

-- name: word_batches
SELECT first_version, last_version FROM word WHERE id = ?

-- name: date_word
UPDATE word SET first_version = ?2, last_version = ?3, frequency = coalesce(?4, frequency)
WHERE id = ?1

-- name: undate_words
UPDATE word SET first_version = NULL, last_version = NULL, frequency = 0
