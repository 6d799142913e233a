-- ---- Counts, kept in runs and packed ----
--
-- These replace the tables of the same names, and the migration ends by recounting them.
--
-- A column `counts` holds pairs of a key and a frequency. It is a JSON object, packed two characters
-- to a byte so that hex() and replace() unpack it: 0 to 9 are digits, and
--     A is ":1,"    B is ":    C is ,"    D is -
-- It lacks the opening {" and the closing ":0} of a last pair that counts nothing.

DROP TABLE word_bigram;
DROP TABLE word_member;
DROP TABLE phrase_member;
DROP TABLE rule_user;
DELETE FROM run;

-- Neighbours in the corpus.
CREATE TABLE word_bigram (
    run       INTEGER NOT NULL,
    left_word INTEGER NOT NULL,
    piece     INTEGER NOT NULL,  -- from 0: a long list is cut into pieces
    counts    BLOB NOT NULL,     -- by the right word
    PRIMARY KEY (run, left_word, piece)
) STRICT, WITHOUT ROWID;

-- Nodes of derivations that span one word.
CREATE TABLE word_member (
    run    INTEGER NOT NULL,
    type   INTEGER NOT NULL,
    piece  INTEGER NOT NULL,
    counts BLOB NOT NULL,  -- by word
    PRIMARY KEY (run, type, piece)
) STRICT, WITHOUT ROWID;

-- Nodes that span more. A run has a type's phrase once, as a place in some sentence that holds it.
-- A phrase's outline is 8 times its size in bytes, plus its last byte modulo 8.
CREATE TABLE phrase_member (
    run            INTEGER NOT NULL,
    type           INTEGER NOT NULL,
    piece          INTEGER NOT NULL,
    -- By ((sentence - first_sentence) * offsets + offset) * outlines + outline - first_outline,
    -- where the offset is in bytes from the start of the sentence's text.
    counts         BLOB NOT NULL,
    first_sentence INTEGER NOT NULL,
    offsets        INTEGER NOT NULL,
    first_outline  INTEGER NOT NULL,
    outlines       INTEGER NOT NULL,
    PRIMARY KEY (run, type, piece)
) STRICT, WITHOUT ROWID;

-- The numbers below 1024. A view joins them to give SQLite an outline that it can look up.
CREATE TABLE residue (id INTEGER PRIMARY KEY) STRICT;
INSERT INTO residue
WITH RECURSIVE number (id) AS (SELECT 0 UNION ALL SELECT id + 1 FROM number WHERE id < 1023)
SELECT id FROM number;

-- Where to look for the sentences that use a rule. Taking them in groups of 256, by id, leaves few
-- places to list. A group stays listed when its sentences cease to use the rule.
CREATE TABLE rule_user (
    run         INTEGER NOT NULL,
    last_rule   INTEGER NOT NULL,  -- the row has the rules after the previous row's, up to this
    first_group INTEGER NOT NULL,
    -- LEB128. For each rule: the step from the rule before, the number of its groups, and the step
    -- to each. The first steps are from 0 and from `first_group`.
    groups      BLOB NOT NULL,
    PRIMARY KEY (run, last_rule)
) STRICT, WITHOUT ROWID;

-- How often each word came in with each batch, among the arrivals that the newest version holds.
DROP TABLE word_use;
CREATE TABLE word_use (
    batch  INTEGER NOT NULL,
    piece  INTEGER NOT NULL,
    counts BLOB NOT NULL,  -- by word
    PRIMARY KEY (batch, piece)
) STRICT, WITHOUT ROWID;

-- ---- Forgetting ----

CREATE INDEX held_now ON holding (reading, first_arrival) WHERE to_version IS NULL;

-- Pruning raises it, before it deletes sentences.
INSERT INTO counter VALUES ('sentence', 0);
-- No id, but the tokens in all the sentences that have left the corpus.
INSERT INTO counter VALUES ('departed', 0);

-- Each time that text was erased from the whole history. It outlasts the pruning of its version.
CREATE TABLE erasure (
    version        INTEGER PRIMARY KEY,
    created_at     TEXT NOT NULL,     -- ISO 8601, UTC
    arrivals       INTEGER NOT NULL,
    imported_rules INTEGER NOT NULL,
    corrections    INTEGER NOT NULL,
    labels         INTEGER NOT NULL   -- tags, messages, names, paths and metadata that held the text
) STRICT;

-- How much of the corpus stays: so many days, or so many batches. No row if all of it does.
CREATE TABLE retention (
    days    INTEGER NOT NULL,  -- 0 if it goes by batches
    batches INTEGER NOT NULL   -- 0 if it goes by days
) STRICT;

-- Under a window of days, the days of each reading's held arrivals, from 1970. It is filled as needed.
CREATE TABLE reading_day (
    reading   INTEGER PRIMARY KEY,
    first_day INTEGER NOT NULL,  -- none of them is earlier
    usual_day INTEGER NOT NULL,  -- of those that have no time
    last_day  INTEGER NOT NULL
) STRICT;
CREATE INDEX reading_by_first_day ON reading_day (first_day);
CREATE INDEX reading_by_last_day ON reading_day (last_day);

-- ---- Earlier weights of rules ----

-- The states of rules that ended with a version; the view past_rule unpacks them. There is none for
-- a time in which the rule was not in the grammar. The migration ends by packing the old table.
CREATE TABLE format_1_past_rule AS SELECT * FROM past_rule;
DROP TABLE past_rule;
CREATE TABLE rule_change (
    to_version INTEGER NOT NULL,
    bucket     INTEGER NOT NULL,  -- the rule's id, divided by 128
    piece      INTEGER NOT NULL,  -- from 0; each has one prior
    counts     BLOB NOT NULL,     -- frequencies, by 128 * (to_version - from_version) + id % 128
    prior      REAL NOT NULL,
    PRIMARY KEY (to_version, bucket, piece)
) STRICT, WITHOUT ROWID;

-- shape_list has the rules without words, which are most of a grammar of prose.
DROP INDEX rule_by_anchor;
CREATE INDEX rule_by_anchor ON rule (anchor) WHERE anchor <> 0;
