-- name: changed_rules
SELECT id, head, body, frequency, prior, since, anchor IS NOT NULL FROM rule WHERE since > ?1;

-- name: mentions
SELECT mentions FROM word WHERE text = ?1;
