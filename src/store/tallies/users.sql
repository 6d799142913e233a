-- name: rows
-- The row of each run that would have the rule, latest first.
SELECT rule_user.* FROM run CROSS JOIN rule_user ON rule_user.run = run.id AND last_rule = (
    SELECT last_rule FROM rule_user WHERE rule_user.run = run.id AND last_rule >= ?1
    ORDER BY last_rule LIMIT 1)
ORDER BY run.id DESC

-- name: derivations
-- Or with ?3, the texts.
SELECT id, iif(?3, text, derivation) FROM sentence WHERE id BETWEEN ?1 AND ?2 AND occurrences > 0
ORDER BY id DESC

-- name: word
SELECT text FROM rule CROSS JOIN word ON word.id = -anchor WHERE rule.id = ?
