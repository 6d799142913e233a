-- What users have taught: corrections, marked examples and imported grammars.

-- One for each expression that was named. Learning cuts the text into tokens as it does its input.
CREATE TABLE correction (
    id         INTEGER PRIMARY KEY,  -- from 1
    version    INTEGER NOT NULL,     -- that made it
    kind       TEXT NOT NULL,        -- put, remove, split, merge, reject, example or import
    type       INTEGER,              -- NULL for an example or an import
    other      INTEGER,              -- the type that a split made, or that a merge ended
    expression TEXT                  -- as written, less any marks; NULL for a merge or an import
) STRICT;

-- The versions in which a correction is in force. An undo ends an interval, and a revert may too.
CREATE TABLE correction_term (
    correction   INTEGER NOT NULL,
    from_version INTEGER NOT NULL,
    to_version   INTEGER,            -- NULL while it holds
    PRIMARY KEY (correction, from_version)
) STRICT, WITHOUT ROWID;

-- The slots of an example.
CREATE TABLE mark (
    correction INTEGER NOT NULL,
    start      INTEGER NOT NULL,  -- in code points of the expression, from 0
    length     INTEGER NOT NULL,
    type       INTEGER NOT NULL,
    PRIMARY KEY (correction, start)
) STRICT, WITHOUT ROWID;

-- The rules of an import, which stay in the grammar while it is in force.
CREATE TABLE pin (
    correction  INTEGER NOT NULL,
    head        INTEGER NOT NULL,
    body        TEXT NOT NULL,     -- as in `rule`
    prior       REAL NOT NULL,
    released_by INTEGER,           -- a later correction that overrides it, while that is in force
    PRIMARY KEY (correction, head, body)
) STRICT, WITHOUT ROWID;

-- In format 1 a rule's prior was all that told of an import.
INSERT INTO correction (id, version, kind)
SELECT 1, coalesce((SELECT max(id) FROM version WHERE action = 'import'), min(id)), 'import'
FROM version HAVING EXISTS (SELECT 1 FROM type WHERE prior > 0 AND rules > 0)
                AND (SELECT method FROM version ORDER BY id DESC LIMIT 1) = 'mdl';

INSERT INTO pin (correction, head, body, prior)
SELECT correction.id, head, body, prior FROM correction CROSS JOIN rule WHERE prior > 0;

INSERT INTO correction_term (correction, from_version)
SELECT id, max(version, coalesce((SELECT max(id) FROM version
                                  WHERE action IN ('revert', 'rebuild')), 0))
FROM correction;
