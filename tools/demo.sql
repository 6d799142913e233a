-- For each of a few words, its usual type among those that have ten words or more.
WITH wanted (word) AS (VALUES ('Moses'), ('Jerusalem'), ('seven'), ('against'), ('gold'), ('slew')),
class AS (SELECT word, (
    SELECT type FROM word_members AS m JOIN types USING (type)
    WHERE expression = word AND (SELECT count(*) FROM word_members WHERE type = m.type) >= 10
    ORDER BY m.frequency DESC, types.frequency) AS type FROM wanted)
SELECT word, type, (SELECT group_concat(expression, ' ') FROM (
    SELECT expression FROM word_members WHERE type = class.type ORDER BY frequency DESC LIMIT 12
)) AS commonest FROM class
