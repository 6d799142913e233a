-- name: any_group
SELECT EXISTS (SELECT 1 FROM context_group) OR EXISTS (SELECT 1 FROM recent_group)

-- name: last_context
SELECT max(id) FROM context

-- name: holder
-- The first row holds.
SELECT holder FROM recent_group WHERE hash = ?1
UNION ALL
SELECT holder FROM context_group WHERE hash = ?1

-- name: text
SELECT text FROM sentence WHERE id = ?

-- name: set_holder
INSERT OR ROLLBACK INTO context_group (hash, holder) VALUES (?, ?)
ON CONFLICT DO UPDATE SET holder = excluded.holder

-- name: set_recent_holder
INSERT OR ROLLBACK INTO recent_group (hash, holder) VALUES (?, ?)
ON CONFLICT DO UPDATE SET holder = excluded.holder

-- name: recent_groups
SELECT count(*) FROM recent_group

-- name: settle_recent_groups
INSERT OR ROLLBACK INTO context_group (hash, holder) SELECT hash, holder FROM recent_group WHERE true
ON CONFLICT DO UPDATE SET holder = excluded.holder;
DELETE FROM recent_group;

-- name: add_context
INSERT OR ROLLBACK INTO context (id, prefix, suffix) VALUES (?, ?, ?)

-- name: add_pair
INSERT OR IGNORE INTO pair (context, sentence, expression) VALUES (?, ?, ?)

-- name: clear
DELETE FROM pair;
DELETE FROM context;
DELETE FROM context_group;
DELETE FROM recent_group;
