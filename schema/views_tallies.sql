-- Views of the tables that can be recounted. docs/sql.md says what each look-up costs.
--
-- An index cannot cover text that is packed or not stored, so several views have a condition that is
-- always true, such as "size is the length of context". Given `context = 'a (.)'`, SQLite puts that
-- constant into the condition, and so learns a size that it can look up, or rows that it can skip.

-- Neighbours in the corpus, repeats counted.
CREATE VIEW word_bigrams (left_word, right_word, frequency) AS
SELECT l.text, r.text, sum(pair.value)
FROM word_bigram b CROSS JOIN json_each('{"' || replace(replace(replace(replace(
    hex(b.counts), 'D', '-'), 'C', ',"'), 'B', '":'), 'A', '":1,"') || '":0}') pair
JOIN word l ON l.id = b.left_word
JOIN word r ON r.id = CAST(pair.key AS INTEGER) AND instr(hex(b.counts), r.id)
WHERE b.run IN (SELECT id FROM run)
GROUP BY l.text, r.text
HAVING sum(pair.value) <> 0;

-- The members of one word.
CREATE VIEW word_members (type, expression, frequency) AS
SELECT t.symbol, w.text, sum(pair.value)
FROM word_member m CROSS JOIN json_each('{"' || replace(replace(replace(replace(
    hex(m.counts), 'D', '-'), 'C', ',"'), 'B', '":'), 'A', '":1,"') || '":0}') pair
JOIN type t ON t.id = m.type
JOIN word w ON w.id = CAST(pair.key AS INTEGER) AND instr(hex(m.counts), w.id)
WHERE m.run IN (SELECT id FROM run)
GROUP BY t.symbol, w.text
HAVING sum(pair.value) <> 0;

-- The rows of phrase_member, unpacked. A phrase may have one for each run.
CREATE VIEW phrase_entries (type, expression, frequency, size, residue) AS
SELECT type, CAST(substr(CAST(s.text AS BLOB), place % offsets + 1, outline / 8) AS TEXT),
       frequency, outline / 8, residue.id
FROM (SELECT m.type, first_sentence, offsets, first_outline, outlines, pair.value AS frequency,
             pair.key / outlines AS place, first_outline + pair.key % outlines AS outline
      FROM phrase_member m CROSS JOIN json_each('{"' || replace(replace(replace(replace(
          hex(m.counts), 'D', '-'), 'C', ',"'), 'B', '":'), 'A', '":1,"') || '":0}') pair
      WHERE m.run IN (SELECT id FROM run) AND pair.value <> 0)
JOIN residue ON residue.id = outline % 1024 AND (residue.id - first_outline) & 1023 < outlines
CROSS JOIN sentence s ON s.id = first_sentence + place / offsets;

-- The members of several words, with their size in bytes.
CREATE VIEW phrase_members (type, expression, frequency, size) AS
SELECT type, expression, frequency, size
FROM (
    SELECT t.symbol AS type, e.expression, sum(e.frequency) AS frequency, e.size, e.residue
    FROM type t JOIN phrase_entries e ON e.type = t.id
    GROUP BY e.expression, t.symbol, e.residue, e.size
    HAVING sum(e.frequency) <> 0
)
WHERE residue = (8 * length(CAST(expression AS BLOB)) + unicode(substr(expression, -1)) % 8) % 1024
  AND instr(expression, ' ') > 0;

-- What each type spans in the derivations of the corpus, repeats counted.
CREATE VIEW members (type, expression, frequency) AS
SELECT type, expression, frequency FROM word_members
UNION ALL
SELECT type, expression, frequency FROM phrase_members;

-- The words, and the phrases that are quick to list.
CREATE VIEW short_members (type, expression, frequency) AS
SELECT type, expression, frequency FROM word_members
UNION ALL
SELECT type, expression, frequency FROM phrase_members WHERE size <= 32;

-- The pairs whose expression is short, and whose context holds a second short expression.
CREATE VIEW pairs (context, expression, frequency, sentence) AS
SELECT context, expression, frequency, sentence
FROM (
    SELECT CAST(substr(CAST(s.text AS BLOB), 1, c.prefix) || '(.)'
                || substr(CAST(s.text AS BLOB), -c.suffix, c.suffix) AS TEXT) AS context,
           p.expression, s.occurrences AS frequency, s.id AS sentence,
           c.prefix + c.suffix AS size
    FROM context c
    JOIN pair p ON p.context = c.id
    CROSS JOIN sentence s ON s.id = p.sentence
    WHERE s.occurrences > 0 AND EXISTS (
        SELECT 1 FROM pair other CROSS JOIN sentence partner ON partner.id = other.sentence
        WHERE other.context = p.context AND other.sentence <> p.sentence
          AND partner.occurrences > 0)
    -- Adds no row, and keeps `context` a column into which a constant can be put.
    UNION ALL
    SELECT CAST('' AS TEXT), CAST('' AS TEXT), CAST(0 AS INT), CAST(0 AS INT), 0 WHERE 0
)
WHERE size = length(CAST(context AS BLOB)) - 3;

-- Every way to cut an expression out of a sentence.
CREATE VIEW all_pairs (context, expression, frequency, sentence) AS
SELECT context, expression, frequency, sentence
FROM (
    SELECT CAST(substr(s.text, 1, opening.value - 1) || '(.)' || substr(s.text, closing.value - 1)
                AS TEXT) AS context,
           CAST(substr(s.text, opening.value, closing.value - opening.value - 1) AS TEXT)
               AS expression,
           s.occurrences AS frequency, s.id AS sentence, s.text
    FROM sentence s
    -- The places at which words start, and one past the end.
    CROSS JOIN json_each((
        WITH RECURSIVE start (place) AS (
            SELECT 1
            UNION ALL
            SELECT place + instr(substr(s.text || ' ', place), ' ') FROM start
            WHERE place <= length(s.text))
        SELECT '[' || group_concat(place) || ']' FROM start)) opening
    CROSS JOIN json_each(opening.json) closing
    WHERE s.occurrences > 0 AND closing.value > opening.value
    -- As in `pairs`.
    UNION ALL
    SELECT CAST('' AS TEXT), CAST('' AS TEXT), CAST(0 AS INT), CAST(0 AS INT), CAST('' AS TEXT)
    WHERE 0
)
WHERE instr(text, expression) > 0
  AND instr(text, substr(context, 1, instr(context, '(.)') - 1)) = 1
  AND (instr(text, substr(context, instr(context, '(.)') + 3)) > 0 OR instr(text, '(.)') > 0);

-- The members that a type has had by a rule with one word for its body, in every version.
CREATE VIEW word_class_history (type, word, frequency, from_version, to_version) AS
SELECT head, iif(body GLOB '''*', substr(body, 2, length(body) - 2), body), frequency,
       from_version, to_version
FROM rule_history
WHERE instr(body, ' ') = 0 AND body NOT IN (SELECT symbol FROM type);
