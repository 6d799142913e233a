-- name: held_id
SELECT 1 FROM template WHERE rule = ? AND to_version IS NULL;

-- name: last_held
SELECT CAST(substr(id, 2) AS INTEGER) FROM template WHERE rule = ? ORDER BY from_version DESC LIMIT 1;

-- name: id_is_held
SELECT 1 FROM template WHERE id = ? AND to_version IS NULL;

-- name: new_id
INSERT INTO counter VALUES ('template', 1)
ON CONFLICT DO UPDATE SET last_id = last_id + 1 RETURNING last_id;

-- name: end_template
UPDATE template SET to_version = ?2 WHERE rule = ?1 AND to_version IS NULL;

-- name: add_template
INSERT INTO template (rule, from_version, id, text) VALUES (?, ?, ?, ?);

-- name: end_filling
UPDATE filling SET to_version = ?2 WHERE sentence = ?1 AND to_version IS NULL;

-- name: add_fillings
INSERT OR ROLLBACK INTO filling (sentence, from_version, rule) VALUES (?, ?, ?);

-- name: add_fields
INSERT OR ROLLBACK INTO field (sentence, from_version, position, type, opening, blanks)
VALUES (?, ?, ?, ?, ?, ?);

-- name: any
SELECT 1 FROM template LIMIT 1;

-- name: kind_has_ended
SELECT 1 FROM trait WHERE kind AND to_version = ?;

-- name: end_former_kinds
UPDATE template SET to_version = ?1
WHERE to_version IS NULL AND NOT EXISTS (
    SELECT 1 FROM rule JOIN trait ON type = head
    WHERE rule.id = template.rule AND trait.to_version IS NULL AND kind);
