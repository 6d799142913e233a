-- EMILE's blocks in the newest version, laid out for reading. They can be recounted from the
-- sentences and from `note`, which keeps them for every version. Empty under another method.

CREATE TABLE block (
    id   INTEGER PRIMARY KEY,  -- 0 is the block of whole sentences; an id lasts as its block grows
    type INTEGER               -- what stands for it in the grammar; NULL if nothing does
) STRICT;
CREATE INDEX block_by_type ON block (type) WHERE type IS NOT NULL;

-- A context or an expression, given by one sentence in which it was seen.
CREATE TABLE block_member (
    block    INTEGER NOT NULL,
    side     INTEGER NOT NULL,  -- 0 for a context, 1 for an expression
    role     INTEGER NOT NULL,  -- the narrowest it has: 0 characteristic, 1 primary, 2 secondary
    sentence INTEGER NOT NULL,
    start    INTEGER NOT NULL,  -- the expression's place in the sentence's text, in bytes from 0
    size     INTEGER NOT NULL,
    PRIMARY KEY (block, side, role, sentence, start, size)
) STRICT, WITHOUT ROWID;
