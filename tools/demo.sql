-- For each of a few words, the most used class that has it, with its commonest words.
WITH wanted (word) AS (VALUES ('Moses'), ('seven'), ('into'), ('shall'), ('his'), ('gold')),
class AS (
    SELECT word, (SELECT head FROM rules WHERE body = word ORDER BY frequency DESC LIMIT 1) AS type
    FROM wanted
)
SELECT word, type, (
    SELECT group_concat(body, ' ')
    FROM (SELECT body FROM rules WHERE head = class.type ORDER BY frequency DESC LIMIT 12)
) AS commonest
FROM class;
