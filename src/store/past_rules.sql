-- name: add
INSERT OR ROLLBACK INTO rule_change (to_version, bucket, piece, counts, prior) VALUES (?, ?, ?, ?, ?);

-- name: later
SELECT to_version, bucket, piece, counts, prior FROM rule_change WHERE to_version > ?;

-- name: format_1
SELECT rule, from_version, to_version, frequency, prior FROM format_1_past_rule ORDER BY to_version;

-- name: drop_format_1
DROP TABLE format_1_past_rule;
