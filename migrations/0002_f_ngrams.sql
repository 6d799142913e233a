-- The counts behind the spelling of sentences (src/grammar/ngrams.h), for the newest version. They
-- can be recounted. A commit appends its changes as a run, and a count is the sum over all runs.

CREATE TABLE ngram_run (
    id    INTEGER PRIMARY KEY,  -- a later run has a higher one
    bytes INTEGER NOT NULL      -- in its rows
) STRICT;

CREATE TABLE ngram (
    id    INTEGER PRIMARY KEY,  -- run << 34 | family << 32 | the symbol that the n-grams follow
    grams BLOB NOT NULL         -- packed as src/store/ngrams.c describes
) STRICT;
