-- name: holder
SELECT id, rules > 0, symbol FROM type WHERE name = ?;

-- name: release
UPDATE type SET name = NULL WHERE name = ?;

-- name: set
UPDATE type SET name = ?2 WHERE id = ?1;

-- name: carried
-- The name that can pass from ?1 to ?2.
SELECT source.name FROM type source, type heir
WHERE source.id = ?1 AND heir.id = ?2 AND source.name IS NOT NULL
  AND heir.name IS NULL AND heir.rules > 0 AND heir.id > 0;

-- name: last_heir
SELECT type FROM descent WHERE source = ? AND operator = 'merge' ORDER BY version DESC LIMIT 1;

-- name: handed_on
-- The name that the type's last merge carried away, if a merge gave it to its present holder.
SELECT holder.name FROM (SELECT name FROM descent WHERE source = ?1 AND operator = 'merge'
                         ORDER BY version DESC LIMIT 1) last
JOIN type holder USING (name)
WHERE EXISTS (SELECT 1 FROM descent WHERE descent.type = holder.id AND descent.name = last.name);
