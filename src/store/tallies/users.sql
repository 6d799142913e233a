-- name: rows
-- The row of each run that would have the rule, latest first.
SELECT rule_user.* FROM run CROSS JOIN rule_user ON rule_user.run = run.id AND last_rule = (
    SELECT last_rule FROM rule_user WHERE rule_user.run = run.id AND last_rule >= ?1
    ORDER BY last_rule LIMIT 1)
ORDER BY run.id DESC

-- name: derivations
SELECT id, derivation FROM sentence WHERE id BETWEEN ? AND ? ORDER BY id DESC
