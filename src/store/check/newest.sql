-- name: rules
SELECT id, head, body, frequency, prior, since, anchor FROM rule;

-- name: words
SELECT id, text, mentions, frequency FROM word;

-- name: sentences
SELECT id, hash, length FROM sentence;
