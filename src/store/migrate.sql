-- name: application
PRAGMA application_id;

-- name: format
PRAGMA user_version;

-- name: has_schema
SELECT 1 FROM sqlite_schema LIMIT 1;
