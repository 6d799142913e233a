-- name: users
SELECT rule_user.sentences FROM run CROSS JOIN rule_user ON rule_user.run = run.id
WHERE rule = ? ORDER BY run.id DESC
