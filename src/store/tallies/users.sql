-- name: users
SELECT rule, rule_user.sentences FROM run CROSS JOIN rule_user ON rule_user.run = run.id
WHERE rule = ? ORDER BY run.id DESC

-- name: all_users
SELECT rule, sentences FROM rule_user WHERE run IN (SELECT id FROM run) ORDER BY rule, run DESC
