-- What EMILE found. Characteristic members are primary too, and primary ones secondary; each is
-- listed once, under the narrowest `role` that it has.

CREATE VIEW blocks (block, type) AS
SELECT b.id, t.symbol
FROM block b LEFT JOIN type t ON t.id = b.type;

-- The rows of block_member, as text.
CREATE VIEW block_entries (block, side, role, text) AS
SELECT m.block, m.side,
       CASE m.role WHEN 0 THEN 'characteristic' WHEN 1 THEN 'primary' ELSE 'secondary' END,
       CAST(iif(m.side,
                substr(CAST(s.text AS BLOB), m.start + 1, m.size),
                substr(CAST(s.text AS BLOB), 1, m.start) || '(.)' ||
                substr(CAST(s.text AS BLOB), m.start + m.size + 1)) AS TEXT)
FROM block_member m JOIN sentence s ON s.id = m.sentence;

CREATE VIEW block_contexts (block, context, role) AS
SELECT block, text, role FROM block_entries WHERE side = 0;

CREATE VIEW block_expressions (block, expression, role) AS
SELECT block, text, role FROM block_entries WHERE side = 1;

-- The members of all the blocks that were folded into a type. The roles' names sort from narrow
-- to wide.
CREATE VIEW type_contexts (type, context, role) AS
SELECT t.symbol, c.context, min(c.role)
FROM type t CROSS JOIN block b ON b.type = t.id CROSS JOIN block_contexts c ON c.block = b.id
GROUP BY t.symbol, c.context;

CREATE VIEW type_expressions (type, expression, role) AS
SELECT t.symbol, e.expression, min(e.role)
FROM type t CROSS JOIN block b ON b.type = t.id CROSS JOIN block_expressions e ON e.block = b.id
GROUP BY t.symbol, e.expression;
