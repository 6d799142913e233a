-- Makes a connection show an older version. Temporary views take the names of the core tables and
-- show them as they were; the public views are then made again on top of those.

-- name: choose
CREATE TEMP TABLE shown (version INTEGER PRIMARY KEY);

-- name: shown
INSERT INTO temp.shown VALUES (?);

-- name: core_tables
CREATE TEMP VIEW version AS
SELECT * FROM main.version WHERE id <= (SELECT version FROM shown);

CREATE TEMP VIEW surprise AS
SELECT * FROM main.surprise WHERE version <= (SELECT version FROM shown);

CREATE TEMP VIEW descent AS
SELECT * FROM main.descent WHERE version <= (SELECT version FROM shown);

CREATE TEMP VIEW holding AS
SELECT reading, first_arrival, last_arrival, batch, from_version,
       iif(to_version <= shown.version, to_version, NULL) AS to_version
FROM shown CROSS JOIN main.holding WHERE from_version <= shown.version;

CREATE TEMP VIEW past_type AS
SELECT * FROM main.past_type WHERE to_version <= (SELECT version FROM shown);

CREATE TEMP VIEW trait AS
SELECT type, from_version, iif(to_version <= shown.version, to_version, NULL) AS to_version,
       open, spelling_order, helper, kind, category, pattern
FROM shown CROSS JOIN main.trait WHERE from_version <= shown.version;

CREATE TEMP VIEW template AS
SELECT rule, from_version, iif(to_version <= shown.version, to_version, NULL) AS to_version, id, text
FROM shown CROSS JOIN main.template WHERE from_version <= shown.version;

CREATE TEMP VIEW filling AS
SELECT sentence, from_version, iif(to_version <= shown.version, to_version, NULL) AS to_version, rule
FROM shown CROSS JOIN main.filling WHERE from_version <= shown.version;

CREATE TEMP VIEW correction_term AS
SELECT correction, from_version, iif(to_version <= shown.version, to_version, NULL) AS to_version
FROM shown CROSS JOIN main.correction_term WHERE from_version <= shown.version;

CREATE TEMP VIEW rule_change AS
SELECT * FROM main.rule_change WHERE to_version <= (SELECT version FROM shown);

CREATE TEMP VIEW past_sentence AS
SELECT * FROM main.past_sentence WHERE to_version <= (SELECT version FROM shown);

CREATE TEMP VIEW sentence AS
SELECT id, hash, coalesce(past.occurrences, now.occurrences) AS occurrences, first_version,
       coalesce(from_version, since) AS since, length, text
FROM main.sentence now LEFT JOIN main.past_sentence past
  ON past.sentence = id AND to_version > (SELECT version FROM shown)
                        AND from_version <= (SELECT version FROM shown)
WHERE first_version <= (SELECT version FROM shown);

-- name: cut_tables
-- Only if the corpus has been cut anew since.
CREATE TEMP VIEW setting AS
SELECT past.tokens, past.lowercase, pair_length, past.icu, past.log_layouts
FROM main.setting, shown CROSS JOIN past_setting past WHERE to_version > version
ORDER BY to_version LIMIT 1;

CREATE TEMP VIEW mask AS
SELECT id, text FROM past_mask
WHERE to_version = (SELECT min(to_version) FROM shown CROSS JOIN past_setting WHERE to_version > version);

CREATE TEMP VIEW arrival AS
SELECT id, reading, line, coalesce(past.sentence, now.sentence) AS sentence,
       iif(past.arrival, past.mould, now.mould) AS mould, time, metadata,
       iif(past.arrival, past.text, now.text) AS text
FROM main.arrival now LEFT JOIN past_cut past
  ON past.arrival = id AND to_version > (SELECT version FROM shown)
                       AND from_version <= (SELECT version FROM shown);

-- name: word
-- This and the next two fill empty temporary twins, which have the same indexes.
INSERT INTO temp.word (id, text, mentions, frequency) SELECT id, text, 0, 0 FROM main.word;

-- name: type
INSERT INTO temp.type (id, symbol, name, first_version, since, frequency, prior, rules, mentions)
SELECT id, symbol, name, first_version, coalesce(from_version, min(since, shown.version)),
       iif(since <= shown.version, now.frequency, coalesce(past.frequency, 0)),
       iif(since <= shown.version, now.prior, coalesce(past.prior, 0)),
       iif(since <= shown.version, now.rules, coalesce(past.rules, 0)), 0
FROM shown CROSS JOIN main.type now LEFT JOIN (
    SELECT * FROM main.past_type, shown WHERE to_version > version AND from_version <= version
    LIMIT -1) past ON past.type = id
WHERE first_version <= shown.version;

-- name: rule
-- A rule's earlier states give the last version in which it rose, and the one in which it ended.
INSERT INTO temp.rule (id, head, body, anchor, first_version, last_used, since, frequency, prior)
WITH state AS (
    SELECT rule, from_version, to_version, frequency, prior FROM main.past_rule
    UNION ALL
    SELECT id, since, NULL, frequency, prior FROM main.rule WHERE anchor IS NOT NULL),
step AS (
    SELECT *, frequency > iif(lag(to_version) OVER life = from_version,
                              lag(frequency) OVER life, 0) AS rose,
           coalesce(to_version > shown.version, 1) AS holds
    FROM shown CROSS JOIN state WHERE from_version <= shown.version
    WINDOW life AS (PARTITION BY rule ORDER BY from_version))
SELECT id, head, body, iif(max(holds), 0, NULL), first_version,
       max(iif(rose, from_version, NULL)), max(iif(holds, from_version, to_version)),
       sum(holds * step.frequency), total(holds * step.prior)
FROM step CROSS JOIN main.rule ON id = step.rule GROUP BY id;

-- name: recounted_tables
-- The statements that make every table and index that is not shown through a view, in order.
SELECT iif(type = 'table', 'CREATE TEMP' || substr(sql, length('CREATE ')), sql)
FROM main.sqlite_schema
WHERE type IN ('table', 'index') AND sql IS NOT NULL AND tbl_name NOT LIKE 'sqlite%'
  AND tbl_name NOT IN (SELECT name FROM temp.sqlite_schema)
  AND tbl_name NOT IN ('setting', 'mask', 'note', 'residue', 'erasure', 'retention',
                       'counter', 'reading', 'arrival', 'mould', 'hole', 'token_digest',
                       'past_setting', 'past_mask', 'past_cut', 'field',
                       'correction', 'mark', 'pin')
ORDER BY rowid;

-- name: users_views
-- A view in the file sees only the file's tables, so those that users have added get twins too.
SELECT 'CREATE TEMP' || substr(sql, length('CREATE ')) FROM main.sqlite_schema
WHERE type = 'view' AND name NOT IN (SELECT name FROM temp.sqlite_schema);

-- name: twins
SELECT rootpage, tbl_name FROM temp.sqlite_schema WHERE rootpage > 0 AND tbl_name <> 'shown';
