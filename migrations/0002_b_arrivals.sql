-- Arrivals, the permanent record: each sentence as it came, and what tells a source that comes again.

-- A renaming would fail on a user's view that needs the extension.
CREATE TABLE format_1_holding AS SELECT * FROM holding;
CREATE TABLE format_1_reading AS SELECT * FROM reading;
DROP TABLE holding;
DROP TABLE reading;

-- The release of ICU with which these settings began; NULL if it was not recorded.
ALTER TABLE setting ADD COLUMN icu TEXT;
-- The headers that have been learned from logs, as text/log/ writes them.
ALTER TABLE setting ADD COLUMN log_layouts TEXT;

-- The last id that was given out, for tables whose ids are never used again.
CREATE TABLE counter (
    name    TEXT PRIMARY KEY,  -- the table's
    last_id INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- A run of one source's arrivals that went into one batch. A batch goes by the version that brought
-- it; the date and the tag are that version's, and outlast its pruning.
CREATE TABLE reading (
    id            INTEGER PRIMARY KEY,
    batch         INTEGER NOT NULL,
    date          TEXT,
    tag           TEXT,
    source        TEXT NOT NULL,     -- the path as given; '-' for standard input
    metadata      TEXT,              -- a JSON object that all its arrivals share
    first_arrival INTEGER NOT NULL,
    last_arrival  INTEGER NOT NULL
) STRICT;
CREATE INDEX reading_by_batch ON reading (batch);

-- Each time that a sentence came in. The view `occurrences` puts its raw text together.
CREATE TABLE arrival (
    id       INTEGER PRIMARY KEY,  -- from 1, in order of arrival; never used again
    reading  INTEGER NOT NULL,
    line     INTEGER NOT NULL,     -- from 1
    sentence INTEGER NOT NULL,
    mould    INTEGER,
    time     INTEGER,              -- its own, in milliseconds since 1970 began in UTC
    metadata TEXT,                 -- a JSON object of the kept columns
    -- With a mould, the values for its holes: each as within a JSON string, joined by tabs.
    -- Without one, the raw text; but '' if that is the sentence's text, and NULL if it is that text
    -- less each space before one of , . ; : ? ! ) and after (.
    text     TEXT
) STRICT;
CREATE INDEX arrival_by_sentence ON arrival (sentence);

-- What log lines share that differ only in their headers and values.
CREATE TABLE mould (
    id       INTEGER PRIMARY KEY,
    hash     INTEGER NOT NULL,  -- XXH3 of all its text, with the holes marked
    sentence INTEGER NOT NULL,
    ending   TEXT NOT NULL      -- what follows the last hole
) STRICT;
CREATE INDEX mould_by_sentence ON mould (sentence, hash);

CREATE TABLE hole (
    mould    INTEGER NOT NULL,
    position INTEGER NOT NULL,  -- among the mould's holes, from 0
    lead     TEXT NOT NULL,     -- the text between the hole before and this one
    token    INTEGER,           -- the sentence's token that stands for it, from 0; NULL for none
    clock    TEXT,              -- a format for strftime: the value opens with the arrival's time
    PRIMARY KEY (mould, position)
) STRICT, WITHOUT ROWID;

-- What a rebuild with other token options, or a revert across one, replaced at `to_version`.
CREATE TABLE past_setting (
    to_version  INTEGER PRIMARY KEY,
    tokens      TEXT NOT NULL,
    lowercase   INTEGER NOT NULL,
    icu         TEXT,
    log_layouts TEXT
) STRICT;

CREATE TABLE past_mask (
    to_version INTEGER NOT NULL,
    id         INTEGER NOT NULL,
    text       TEXT NOT NULL,
    PRIMARY KEY (to_version, id)
) STRICT, WITHOUT ROWID;

-- How an arrival was cut then, if that changed. The raw text that its columns give is the same.
CREATE TABLE past_cut (
    arrival      INTEGER NOT NULL,
    to_version   INTEGER NOT NULL,
    from_version INTEGER NOT NULL,  -- 0 for its first cut
    sentence     INTEGER NOT NULL,
    mould        INTEGER,
    text         TEXT,
    PRIMARY KEY (arrival, to_version)
) STRICT, WITHOUT ROWID;
CREATE INDEX past_cut_by_sentence ON past_cut (sentence);

-- The versions in whose corpus some arrivals of one reading are.
CREATE TABLE holding (
    reading       INTEGER NOT NULL,
    first_arrival INTEGER NOT NULL,
    last_arrival  INTEGER NOT NULL,
    batch         INTEGER NOT NULL,  -- the reading's
    from_version  INTEGER NOT NULL,
    to_version    INTEGER,           -- NULL while it holds
    PRIMARY KEY (reading, first_arrival, from_version)
) STRICT, WITHOUT ROWID;
CREATE INDEX holding_by_batch ON holding (batch);

-- A file or a pipe as it was when it was last read, to tell when it comes again. A digest is XXH3 of
-- a line's bytes, or of the digests of all the lines so far.
CREATE TABLE source (
    id              INTEGER PRIMARY KEY,
    field           TEXT NOT NULL,     -- the column or field that was read; '' if it has none
    folder          INTEGER NOT NULL,  -- a digest of its path; 0 for a pipe
    name            TEXT,
    inode           INTEGER NOT NULL,  -- 0 for a pipe
    created         INTEGER NOT NULL,  -- in nanoseconds since 1970; 0 if it is not known
    modified        INTEGER NOT NULL,
    size            INTEGER NOT NULL,
    lines           INTEGER NOT NULL,  -- up to the last that is not empty
    unfinished      INTEGER NOT NULL,  -- 1 if that line had no end
    digest          INTEGER NOT NULL,  -- of all the lines
    finished_digest INTEGER NOT NULL,  -- of all that were finished
    closing         INTEGER NOT NULL,  -- of the last of those alone
    opening         INTEGER            -- of those that hold its first KiB; NULL if it is shorter
) STRICT;
CREATE INDEX source_by_digest ON source (digest);
CREATE INDEX source_by_opening ON source (opening);
CREATE INDEX source_by_inode ON source (inode);
CREATE INDEX source_by_name ON source (folder, name);

-- Two bytes of each line's digest, to tell a source that has lost its start or its end.
CREATE TABLE line_mark (
    source     INTEGER NOT NULL,
    first_line INTEGER NOT NULL,
    batch      INTEGER NOT NULL,  -- with which they were written
    marks      BLOB NOT NULL,     -- little-endian; the next row overrides any that it overlaps
    UNIQUE (source, first_line)
) STRICT;

-- How far a source had been read with each batch. Taking a batch out does not make it unread.
CREATE TABLE progress (
    source       INTEGER NOT NULL,
    batch        INTEGER NOT NULL,
    reached      INTEGER NOT NULL,  -- the last arrival's line times 2^22, plus its rank there from 1
    last_arrival INTEGER NOT NULL,
    undone       INTEGER NOT NULL,  -- 1 after a revert to a version before the batch
    PRIMARY KEY (source, batch)
) STRICT, WITHOUT ROWID;

-- Format 1 told its sources by digests of their tokens and kept columns. Nothing is added here.
CREATE TABLE token_digest (
    batch              INTEGER NOT NULL,
    source             TEXT NOT NULL,
    reached            INTEGER NOT NULL,  -- the source's sentences that were read by then
    length             INTEGER NOT NULL,  -- all that it had
    first_digest       INTEGER NOT NULL,  -- up to its first sentence
    penultimate_digest INTEGER NOT NULL,
    last_digest        INTEGER NOT NULL,
    undone             INTEGER NOT NULL   -- as in `progress`
) STRICT;
CREATE INDEX token_digest_by_first ON token_digest (first_digest);

INSERT INTO reading (id, batch, date, tag, source, first_arrival, last_arrival)
SELECT id, batch, date, (SELECT tag FROM version WHERE version.id = batch), source,
       sum(length) OVER so_far - length + 1, sum(length) OVER so_far
FROM format_1_reading WINDOW so_far AS (ORDER BY id);

INSERT INTO arrival (id, reading, line, sentence, metadata, text)
SELECT first_arrival + position - first_position, id, line, sentence, occurrence.metadata, ''
FROM format_1_reading CROSS JOIN reading USING (id) CROSS JOIN occurrence ON occurrence.reading = id;

INSERT INTO holding (reading, first_arrival, last_arrival, batch, from_version, to_version)
SELECT id, first_arrival, last_arrival, batch, from_version, to_version
FROM reading JOIN format_1_holding USING (batch);

INSERT INTO token_digest
SELECT batch, source, first_position + length, source_length,
       first_digest, penultimate_digest, last_digest,
       batch NOT IN (SELECT batch FROM format_1_holding WHERE to_version IS NULL)
FROM format_1_reading;

INSERT INTO counter SELECT 'arrival', coalesce(max(last_arrival), 0) FROM reading;

DROP TABLE occurrence;
DROP TABLE format_1_reading;
DROP TABLE format_1_holding;
