-- Tables that can be recounted from the newest sentences and their derivations.

-- ---- Counts, kept in runs ----
--
-- Updating counts in place would rewrite pages all over a table. So a commit appends its changes,
-- which may be negative, as a new run, and a count is the sum over all runs. Small runs are merged.

CREATE TABLE run (
    id        INTEGER PRIMARY KEY,  -- a later run has a higher one
    tokens    INTEGER NOT NULL,     -- in the sentences that changed: the run's size
    sentences INTEGER NOT NULL      -- distinct ones that came in, less those that went out
) STRICT;

-- Neighbours in the corpus.
CREATE TABLE word_bigram (
    run        INTEGER NOT NULL,
    left_word  INTEGER NOT NULL,
    right_word INTEGER NOT NULL,
    frequency  INTEGER NOT NULL,
    PRIMARY KEY (run, left_word, right_word)
) STRICT, WITHOUT ROWID;
CREATE INDEX word_bigram_by_right ON word_bigram (run, right_word, left_word, frequency);

-- Nodes of derivations that span one word.
CREATE TABLE word_member (
    run       INTEGER NOT NULL,
    type      INTEGER NOT NULL,
    word      INTEGER NOT NULL,
    frequency INTEGER NOT NULL,
    PRIMARY KEY (run, type, word)
) STRICT, WITHOUT ROWID;
CREATE INDEX word_member_by_word ON word_member (run, word, type, frequency);

-- Nodes that span more. A row packs a type's phrases of one size.
CREATE TABLE phrase_member (
    run     INTEGER NOT NULL,
    type    INTEGER NOT NULL,
    size    INTEGER NOT NULL,  -- of each phrase's text, in bytes
    -- A JSON object of frequencies. Up to 32 bytes a key is the phrase: {"the dog":2}. Past that it
    -- is a sentence that holds the phrase, and the offset there in bytes: {"1207 15":2}.
    phrases TEXT NOT NULL
) STRICT;
CREATE INDEX phrase_member_by_type ON phrase_member (run, type, size);

-- The sentences that began or ceased to use a rule. The latest mention of a sentence holds.
CREATE TABLE rule_user (
    run       INTEGER NOT NULL,
    rule      INTEGER NOT NULL,
    -- LEB128 numbers, each twice the step from the previous sentence, plus 1 if it ceased.
    -- The number 1 starts again from sentence 0.
    sentences BLOB NOT NULL,
    PRIMARY KEY (run, rule)
) STRICT, WITHOUT ROWID;

-- ---- EMILE's pairs ----
--
-- A sentence keeps its rows when a revert takes it out; the view passes over them.

-- A context that two sentences or more have had. Its text is in any of them.
CREATE TABLE context (
    id     INTEGER PRIMARY KEY,
    prefix INTEGER NOT NULL,  -- bytes before the gap
    suffix INTEGER NOT NULL   -- bytes after it
) STRICT;
CREATE INDEX context_by_size ON context (prefix + suffix);

CREATE TABLE pair (
    context    INTEGER NOT NULL,
    sentence   INTEGER NOT NULL,
    expression TEXT NOT NULL,  -- what the sentence has in the gap
    PRIMARY KEY (context, sentence)
) STRICT, WITHOUT ROWID;
CREATE INDEX pair_by_expression ON pair (expression);

-- Finds the sentences that share a context with a new one: see src/store/tallies/groups.h.
CREATE TABLE context_group (
    hash   INTEGER PRIMARY KEY,
    holder INTEGER NOT NULL  -- its only sentence; 0 if it has several; or minus a context's id
) STRICT;

-- Rows that add to context_group or override it. Hashes fall all over a table, so small batches
-- gather theirs on these few pages, and many batches share one pass over the large table.
CREATE TABLE recent_group (
    hash   INTEGER PRIMARY KEY,
    holder INTEGER NOT NULL
) STRICT;
