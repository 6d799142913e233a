-- ---- Corrections ----

-- What the user has taught and not undone, a row for each expression. `other` is the type that a
-- split made, or that a merge ended.
CREATE VIEW corrections AS
SELECT correction.id AS correction, version, kind, named.symbol AS type, expression, named.name,
       other.symbol AS other
FROM correction_term JOIN correction ON correction.id = correction_term.correction
LEFT JOIN type named ON named.id = correction.type LEFT JOIN type other ON other.id = correction.other
WHERE to_version IS NULL;

-- The slots that were marked in each example.
CREATE VIEW marks AS
SELECT correction, symbol AS type, type.name, substr(expression, start + 1, length) AS value, start
FROM corrections JOIN mark USING (correction) JOIN type ON type.id = mark.type;
