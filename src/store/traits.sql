-- name: at_version
SELECT open, spelling_order, helper, kind, category, pattern FROM trait
WHERE type = ?1 AND from_version <= ?2 AND (to_version IS NULL OR to_version > ?2)
ORDER BY from_version DESC LIMIT 1;

-- name: retire
UPDATE trait SET to_version = ?2 WHERE type = ?1 AND to_version IS NULL;

-- name: add
INSERT OR ROLLBACK INTO trait
    (type, from_version, open, spelling_order, helper, kind, category, pattern)
VALUES (?, ?, ?, ?, ?, ?, ?, ?);
