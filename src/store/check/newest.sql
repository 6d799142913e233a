-- name: types
SELECT id, symbol, frequency, prior, rules, mentions FROM type;

-- name: rules
SELECT id, head, body, frequency, prior, since, anchor FROM rule;

-- name: words
SELECT id, text, mentions, frequency FROM word;

-- name: sentences
SELECT id, text, occurrences, derivation, hash, length FROM sentence;
