-- name: any_group
SELECT EXISTS (SELECT 1 FROM context_group)

-- name: last_context
SELECT max(id) FROM context

-- name: holder
SELECT holder FROM context_group WHERE hash = ?

-- name: text
SELECT text FROM sentence WHERE id = ?

-- name: set_holder
INSERT OR ROLLBACK INTO context_group (hash, holder) VALUES (?, ?)
ON CONFLICT DO UPDATE SET holder = excluded.holder

-- name: add_context
INSERT OR ROLLBACK INTO context (id, prefix, suffix) VALUES (?, ?, ?)

-- name: add_pair
INSERT OR IGNORE INTO pair (context, sentence, expression) VALUES (?, ?, ?)

-- name: clear
DELETE FROM pair;
DELETE FROM context;
DELETE FROM context_group;
