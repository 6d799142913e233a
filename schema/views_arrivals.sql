-- ---- Arrivals ----

-- How raw text is cut into tokens. One row.
CREATE VIEW settings AS
SELECT tokens, lowercase,
       (SELECT group_concat(text, char(10)) FROM (SELECT text FROM mask ORDER BY id)) AS masks, icu
FROM setting;

-- Every stored arrival, in the corpus or not, with its raw text put together.
CREATE VIEW whole_arrival AS
SELECT arrival.id, reading, sentence, batch, source, line, date, time,
       CASE WHEN reading.metadata IS NULL THEN arrival.metadata
            WHEN arrival.metadata IS NULL THEN reading.metadata
            ELSE substr(arrival.metadata, 1, length(arrival.metadata) - 1) || ',' ||
                 substr(reading.metadata, 2) END AS metadata,
       CASE WHEN mould IS NOT NULL THEN
                (SELECT coalesce(group_concat(lead || iif(clock IS NULL, value,
                            strftime(clock, time / 1000, 'unixepoch') || value), ''), '')
                 FROM json_each('["' || replace(arrival.text, char(9), '","') || '"]')
                 CROSS JOIN hole ON hole.mould = arrival.mould AND position = key)
                || (SELECT ending FROM mould WHERE mould.id = arrival.mould)
            WHEN text <> '' THEN text
            WHEN text = '' THEN (SELECT text FROM sentence WHERE sentence.id = arrival.sentence)
            ELSE (SELECT replace(replace(replace(replace(replace(replace(replace(replace(text,
                         ' ,', ','), ' .', '.'), ' ;', ';'), ' :', ':'), ' ?', '?'), ' !', '!'),
                         ' )', ')'), '( ', '(')
                  FROM sentence WHERE sentence.id = arrival.sentence) END AS raw
FROM arrival JOIN reading
  ON reading.id = reading AND arrival.id BETWEEN first_arrival AND last_arrival;

-- A row each time a sentence came in.
CREATE VIEW occurrences AS
SELECT sentence, batch AS version, source, line, metadata, date, id AS occurrence, raw,
       replace(strftime('%Y-%m-%dT%H:%M:%fZ', time / 1000.0, 'unixepoch'), '.000Z', 'Z') AS time,
       (SELECT template FROM sentence_templates used WHERE used.sentence = whole_arrival.sentence)
       AS template
FROM whole_arrival
WHERE id <= (SELECT last_arrival FROM holding
             WHERE holding.reading = whole_arrival.reading AND first_arrival <= id
               AND to_version IS NULL
             ORDER BY first_arrival DESC LIMIT 1);

-- The values of each stored log line, with the token that stands for each; NULL in the header.
CREATE VIEW occurrence_values AS
SELECT arrival.id AS occurrence, sentence, token,
       iif(clock IS NULL, value, strftime(clock, time / 1000, 'unixepoch') || value) AS value
FROM arrival CROSS JOIN json_each('["' || replace(text, char(9), '","') || '"]')
CROSS JOIN hole ON hole.mould = arrival.mould AND position = key
WHERE arrival.mould IS NOT NULL;
