-- name: application
PRAGMA application_id;

-- name: format
PRAGMA user_version;

-- name: has_schema
SELECT 1 FROM sqlite_schema LIMIT 1;

-- name: names_its_format
SELECT 1 FROM sqlite_schema WHERE name = 'gramstore_format';

-- name: named_format
SELECT format FROM gramstore_format;

-- name: is_format_1
SELECT count(*) = 3 FROM sqlite_schema WHERE name IN ('past_rule', 'shape_list', 'word_use');
