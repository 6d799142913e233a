-- What a type is, beyond its rules, and the versions in which that held. A plain type has no row.
CREATE TABLE trait (
    type           INTEGER NOT NULL,
    from_version   INTEGER NOT NULL,
    to_version     INTEGER,           -- NULL while it holds
    open           INTEGER NOT NULL,  -- takes as members: 0 no new token, 1 unseen words, 2 values, 3 any
    spelling_order INTEGER NOT NULL,  -- of its spelling over symbols; 0 if that adds no sentences
    helper         INTEGER NOT NULL,  -- 1 if trees leave it out
    kind           INTEGER NOT NULL,  -- 1 if its rules are templates
    category       INTEGER NOT NULL,  -- shared by types that play one role; 0 for none
    pattern        TEXT,              -- the tokens that an open type takes; NULL for all
    PRIMARY KEY (type, from_version)
) STRICT, WITHOUT ROWID;
