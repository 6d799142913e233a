-- name: retire
UPDATE trait SET to_version = ?2 WHERE type = ?1 AND to_version IS NULL;

-- name: add
INSERT OR ROLLBACK INTO trait
    (type, from_version, open, spelling_order, helper, kind, category, pattern)
VALUES (?, ?, ?, ?, ?, ?, ?, ?);
