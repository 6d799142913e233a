-- For each of a few words, the narrowest type that has it among ten words or more.
WITH wanted (word) AS (VALUES ('Moses'), ('Jerusalem'), ('seven'), ('against'), ('gold'), ('slew'))
SELECT word, type, (SELECT group_concat(expression, ' ') FROM (
    SELECT expression FROM word_members WHERE type = class.type ORDER BY frequency DESC LIMIT 12
)) AS commonest
FROM (SELECT word, type, min(types.frequency)
      FROM wanted JOIN word_members AS m ON expression = word JOIN types USING (type)
      WHERE (SELECT count(*) FROM word_members WHERE type = m.type) >= 10 GROUP BY word) AS class
