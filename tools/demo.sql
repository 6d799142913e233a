-- For each of a few words, its usual type among those that have ten words or more.
WITH wanted (word) AS (VALUES ('Moses'), ('Jerusalem'), ('seven'), ('against'), ('gold'), ('slew'))
SELECT word, type, (SELECT group_concat(expression, ' ') FROM (
    SELECT expression FROM word_members WHERE type = class.type ORDER BY frequency DESC LIMIT 12
)) AS commonest
FROM (SELECT word, type, max(m.frequency)
      FROM wanted JOIN word_members AS m ON expression = word
      WHERE (SELECT count(*) FROM word_members WHERE type = m.type) >= 10 GROUP BY word) AS class
