-- For each of a few words, its usual type among those that have ten words or more.
SELECT word, type, (SELECT group_concat(expression, ' ') FROM (
    SELECT expression FROM word_members WHERE type = class.type ORDER BY frequency DESC LIMIT 12
)) AS commonest FROM (
    SELECT expression AS word, type,
           row_number() OVER (PARTITION BY expression ORDER BY m.frequency DESC, t.frequency) AS n
    FROM word_members AS m JOIN types AS t USING (type)
    WHERE expression IN ('Moses', 'Jerusalem', 'seven', 'against', 'gold', 'slew')
      AND (SELECT count(*) FROM word_members WHERE type = m.type) >= 10
) AS class WHERE n = 1
