-- name: same_opening
SELECT reached, length, penultimate_digest, last_digest, source FROM token_digest
WHERE first_digest = ? AND NOT undone ORDER BY length;
