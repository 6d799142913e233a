-- The permanent tables: versions, the corpus and the grammar.
--
-- A table holds the newest version, and each row says `since` which version it has stood as it is.
-- A commit that changes a row first appends the old state to the table's past_ twin, with the
-- interval in which it held: from `from_version` up to, not including, `to_version`.

-- What the first version fixed for good. One row.
CREATE TABLE setting (
    tokens      TEXT NOT NULL,     -- words, spaces or chars
    lowercase   INTEGER NOT NULL,  -- 0 or 1
    pair_length INTEGER NOT NULL   -- the longest expression in `pairs`, in words; 0 for the default
) STRICT;

-- Patterns that become one token, in the order in which they apply.
CREATE TABLE mask (
    id   INTEGER PRIMARY KEY,
    text TEXT NOT NULL             -- NAME=REGEX
) STRICT;

CREATE TABLE version (
    id                    INTEGER PRIMARY KEY,  -- from 1, without gaps; pruning drops the oldest
    created_at            TEXT NOT NULL,        -- ISO 8601, UTC
    action                TEXT NOT NULL,        -- learn, rebuild, import or revert
    method                TEXT NOT NULL,        -- mdl, egrids or emile
    tag                   TEXT UNIQUE,          -- never all digits
    message               TEXT,
    date                  TEXT,                 -- the batch's own, ISO 8601
    -- The whole corpus and grammar.
    sentences             INTEGER NOT NULL,     -- repeats counted
    tokens                INTEGER NOT NULL,     -- repeats counted
    distinct_sentences    INTEGER NOT NULL,
    distinct_tokens       INTEGER NOT NULL,     -- in the distinct sentences
    words                 INTEGER NOT NULL,     -- distinct ones in the rules
    types                 INTEGER NOT NULL,     -- those with rules, S included
    rules                 INTEGER NOT NULL,
    mentions              INTEGER NOT NULL,     -- the sum of the rules' lengths
    grammar_bits          REAL NOT NULL,        -- by the method's own measure
    data_bits             REAL NOT NULL,
    adaptive_grammar_bits REAL NOT NULL,        -- by the adaptive score, whatever the method
    adaptive_data_bits    REAL NOT NULL,
    -- The batch, and how new it was to the grammar before it. Shares run from 0 to 1.
    batch_sentences       INTEGER NOT NULL,     -- repeats counted; 0 without a batch
    batch_tokens          INTEGER NOT NULL,
    new_sentences         INTEGER NOT NULL,     -- distinct ones that the corpus lacked
    unknown_words         INTEGER NOT NULL,     -- distinct ones that the grammar lacked
    unknown_share         REAL,                 -- of the batch's tokens; NULL without a batch
    measured_sentences    INTEGER NOT NULL,     -- the even sample on which the next two rest
    unparsed_share        REAL,                 -- NULL without a batch or an earlier grammar
    bits_per_token        REAL                  -- likewise
) STRICT;

-- The measured sentences of a batch that cost the most bits per token.
CREATE TABLE surprise (
    version  INTEGER NOT NULL,
    rank     INTEGER NOT NULL,  -- from 1
    sentence INTEGER NOT NULL,
    bits     REAL NOT NULL,     -- of the whole sentence
    PRIMARY KEY (version, rank)
) STRICT, WITHOUT ROWID;

-- ---- The corpus ----

CREATE TABLE word (
    id            INTEGER PRIMARY KEY,  -- from 1, in order of arrival
    text          TEXT NOT NULL UNIQUE,
    mentions      INTEGER NOT NULL,     -- places in the bodies of rules
    frequency     INTEGER NOT NULL,     -- in the corpus, repeats counted
    first_version INTEGER,              -- the first batch of the corpus that has it; NULL if none
    last_version  INTEGER               -- the last such batch
) STRICT;

-- How often each word came in with each batch. A batch goes by the version that brought it.
CREATE TABLE word_use (
    batch     INTEGER NOT NULL,
    word      INTEGER NOT NULL,
    frequency INTEGER NOT NULL,
    PRIMARY KEY (batch, word)
) STRICT, WITHOUT ROWID;

-- Distinct sentences.
CREATE TABLE sentence (
    id            INTEGER PRIMARY KEY,  -- from 1, in order of arrival
    hash          INTEGER NOT NULL,     -- XXH3 of the text, its upper 31 bits
    occurrences   INTEGER NOT NULL,     -- 0 once a revert has taken it out
    first_version INTEGER NOT NULL,
    since         INTEGER NOT NULL,
    length        INTEGER NOT NULL,     -- in tokens
    text          TEXT NOT NULL,        -- its tokens, joined by spaces
    derivation    BLOB NOT NULL         -- rule ids in preorder, each as LEB128; empty if it is out
) STRICT;
CREATE INDEX sentence_by_hash ON sentence (hash);

CREATE TABLE past_sentence (
    sentence     INTEGER NOT NULL,
    to_version   INTEGER NOT NULL,
    from_version INTEGER NOT NULL,
    occurrences  INTEGER NOT NULL,
    derivation   BLOB,                  -- NULL if the next state has the same one
    PRIMARY KEY (sentence, to_version)
) STRICT;

-- The versions in whose corpus a batch is. A revert ends an interval, or begins another.
CREATE TABLE holding (
    batch        INTEGER NOT NULL,
    from_version INTEGER NOT NULL,
    to_version   INTEGER,               -- NULL while it holds
    PRIMARY KEY (batch, from_version)
) STRICT, WITHOUT ROWID;

-- A run of one source's sentences that went into one batch. Each digest covers the source's
-- sentences and metadata up to some point; they tell when the source comes again.
CREATE TABLE reading (
    id                 INTEGER PRIMARY KEY,
    batch              INTEGER NOT NULL,
    date               TEXT,              -- the batch's own, which outlasts a pruned version
    source             TEXT NOT NULL,     -- the path as given; '-' for standard input
    first_position     INTEGER NOT NULL,  -- among the source's sentences, from 0
    length             INTEGER NOT NULL,  -- of the run, in sentences
    source_length      INTEGER NOT NULL,  -- of the whole source at the time
    first_digest       INTEGER NOT NULL,  -- up to the source's first sentence
    penultimate_digest INTEGER NOT NULL,  -- up to its last but one: the last may have been cut short
    last_digest        INTEGER NOT NULL   -- of the whole source
) STRICT;
CREATE INDEX reading_by_batch ON reading (batch);
CREATE INDEX reading_by_digest ON reading (first_digest);

-- Each time that a sentence came in.
CREATE TABLE occurrence (
    reading  INTEGER NOT NULL,
    position INTEGER NOT NULL,  -- among the source's sentences, from 0
    line     INTEGER NOT NULL,  -- from 1
    sentence INTEGER NOT NULL,
    metadata TEXT,              -- a JSON object of the kept columns
    PRIMARY KEY (reading, position)
) STRICT, WITHOUT ROWID;
CREATE INDEX occurrence_by_sentence ON occurrence (sentence);

-- ---- The grammar ----

-- Every type that there has been; those with rules are in the grammar. No id is used twice.
CREATE TABLE type (
    id            INTEGER PRIMARY KEY,   -- 0 is the type of sentences
    symbol        TEXT NOT NULL UNIQUE,  -- the id as users see it: 'S' for 0, 'T12' for 12
    name          TEXT UNIQUE,           -- given by the user, for every version
    first_version INTEGER NOT NULL,
    since         INTEGER NOT NULL,
    frequency     INTEGER NOT NULL,      -- the sum over its rules
    prior         REAL NOT NULL,         -- likewise
    rules         INTEGER NOT NULL,
    mentions      INTEGER NOT NULL       -- places in the bodies of rules
) STRICT;
CREATE INDEX live_type ON type (id) WHERE rules > 0;

CREATE TABLE past_type (
    to_version   INTEGER NOT NULL,
    type         INTEGER NOT NULL,
    from_version INTEGER NOT NULL,
    frequency    INTEGER NOT NULL,
    prior        REAL NOT NULL,
    rules        INTEGER NOT NULL,       -- never 0: there is no row for a time without rules
    PRIMARY KEY (to_version, type)
) STRICT, WITHOUT ROWID;

-- Every rule that there has been; those with a frequency or a prior are in the grammar.
CREATE TABLE rule (
    id            INTEGER PRIMARY KEY,  -- from 1
    head          INTEGER NOT NULL,     -- a type
    -- Symbols joined by spaces: a type as its `symbol`, a word as itself. A word that begins with
    -- an apostrophe, or could be taken for a type, stands between two apostrophes.
    body          TEXT NOT NULL,
    -- Finds the rules that a batch needs: a word of the body, negated if it is the whole body; 0
    -- for a body without words. NULL exactly when the rule is not in the grammar.
    anchor        INTEGER,
    first_version INTEGER NOT NULL,
    last_used     INTEGER,              -- the last version in which its frequency rose
    since         INTEGER NOT NULL,
    frequency     INTEGER NOT NULL,     -- uses in the derivations, repeats counted
    prior         REAL NOT NULL         -- uses granted without evidence, as to an imported rule
) STRICT;
CREATE UNIQUE INDEX rule_by_body ON rule (body, head);
CREATE INDEX rule_by_head ON rule (head);
CREATE INDEX rule_by_anchor ON rule (anchor) WHERE anchor IS NOT NULL;

-- The rules of the grammar that have no words, packed for reading at once. A commit appends a row
-- of those that came and went. It can be recounted from `rule`.
CREATE TABLE shape_list (
    id      INTEGER PRIMARY KEY,
    -- LEB128: for each rule its id, its length, its head and its body. One that went has length 0.
    numbers BLOB NOT NULL
) STRICT;

-- There is no row for a time in which the rule was not in the grammar.
CREATE TABLE past_rule (
    to_version   INTEGER NOT NULL,
    rule         INTEGER NOT NULL,
    from_version INTEGER NOT NULL,
    frequency    INTEGER NOT NULL,
    prior        REAL NOT NULL,
    PRIMARY KEY (to_version, rule)
) STRICT, WITHOUT ROWID;

-- Where types came from and went.
CREATE TABLE descent (
    version  INTEGER NOT NULL,
    position INTEGER NOT NULL,  -- among the version's events, from 0
    operator TEXT NOT NULL,     -- create; merge: `source` went into `type`; split: came out of it
    type     INTEGER NOT NULL,
    source   INTEGER,           -- NULL for a creation
    name     TEXT,              -- the name that a merge carried from `source` to `type`
    PRIMARY KEY (version, position)
) STRICT, WITHOUT ROWID;
CREATE INDEX descent_by_type ON descent (type);
CREATE INDEX descent_by_source ON descent (source) WHERE source IS NOT NULL;

-- What the method remembers between versions: two lists, each the concatenation of its pieces.
CREATE TABLE note (
    from_version INTEGER PRIMARY KEY,
    to_version   INTEGER,         -- NULL while it holds
    types        BLOB NOT NULL,   -- LEB128, each id plus 1; 0 for no type
    numbers      BLOB NOT NULL    -- LEB128
) STRICT;

-- Neighbours in the bodies of the newest rules, spelled as there. It can be recounted from them.
CREATE TABLE bigram (
    left_symbol  TEXT NOT NULL,
    right_symbol TEXT NOT NULL,
    frequency    INTEGER NOT NULL,
    PRIMARY KEY (left_symbol, right_symbol)
) STRICT, WITHOUT ROWID;
