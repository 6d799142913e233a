-- name: secure
-- Should the compaction that follows be cut short, what was deleted is zeros already.
PRAGMA secure_delete = ON;

-- name: labels
-- Each statement takes the text ?1 out of one kind of label.
UPDATE version SET tag = NULL WHERE instr(tag, ?1) RETURNING 1;
UPDATE reading SET tag = NULL WHERE instr(tag, ?1);
UPDATE version SET message = replace(message, ?1, '…') WHERE instr(message, ?1) RETURNING 1;
UPDATE reading SET source = replace(source, ?1, '…') WHERE instr(source, ?1) RETURNING 1;
UPDATE token_digest SET source = replace(source, ?1, '…') WHERE instr(source, ?1);
UPDATE source SET name = NULL WHERE instr(name, ?1);
UPDATE type SET name = NULL WHERE instr(name, ?1) RETURNING 1;
UPDATE descent SET name = NULL WHERE instr(name, ?1);
UPDATE trait SET pattern = NULL WHERE instr(pattern, ?1);

-- name: metadata
-- The same, after "UPDATE" and a table's name: the members that hold the text go.
SET metadata = (
    SELECT nullif(json_group_object(key, CASE WHEN type IN ('true', 'false') THEN json(type)
                                              WHEN atom IS NULL THEN json(value) ELSE atom END), '{}')
    FROM json_each(metadata) WHERE NOT instr(key, ?1) AND instr(value, ?1) IS NOT TRUE)
WHERE metadata IS NOT NULL
  AND EXISTS (SELECT 1 FROM json_each(metadata) WHERE instr(key, ?1) OR instr(value, ?1))
RETURNING 1;

-- name: record
INSERT INTO erasure (version, created_at, arrivals, imported_rules, corrections, labels)
SELECT id, created_at, ?, ?, ?, ? FROM version ORDER BY id DESC LIMIT 1;

-- name: searches
-- For each column that can hold text, users' own included, a query for the text ?1.
SELECT t.name || '.' || c.name, format('SELECT 1 FROM "%w" WHERE instr("%w", ?1)', t.name, c.name)
FROM pragma_table_list t CROSS JOIN pragma_table_info(t.name) c
WHERE t.schema = 'main' AND t.type = 'table' AND t.name NOT LIKE 'sqlite%'
  AND c.type NOT IN ('INTEGER', 'REAL', 'BLOB')
ORDER BY 1;
