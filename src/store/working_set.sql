-- name: live_types
SELECT id, coalesce(name, symbol), frequency, prior, rules, mentions, since
FROM type WHERE rules > 0;

-- name: type
SELECT id, coalesce(name, symbol), frequency, prior, rules, mentions, since FROM type WHERE id = ?;

-- name: word
SELECT id, mentions FROM word WHERE text = ?;

-- name: first_phrases
SELECT id, head, body, frequency, prior, since FROM rule WHERE anchor = 0 ORDER BY id LIMIT ?;

-- name: anchored_rules
SELECT id, head, body, frequency, prior, since FROM rule WHERE anchor = ?1
UNION ALL
SELECT id, head, body, frequency, prior, since FROM rule WHERE anchor = -?1;

-- name: live_rules
SELECT id, head, body, frequency, prior, since FROM rule NOT INDEXED WHERE anchor IS NOT NULL;

-- name: rule
SELECT id, head, body, frequency, prior, since FROM rule WHERE id = ?;

-- name: rule_by_body
SELECT id, head, body, frequency, prior, since FROM rule WHERE body = ? AND head = ?;

-- name: sentence
SELECT id, text, occurrences, derivation FROM sentence WHERE id = ? AND occurrences > 0;

-- name: sentence_by_text
SELECT id, text, occurrences, derivation FROM sentence WHERE hash = ? AND text = ?;

-- name: sentences
SELECT id, text, occurrences, derivation FROM sentence WHERE occurrences > 0;
