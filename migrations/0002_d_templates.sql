-- Templates, and what fills their fields. A template is a rule of a kind of sentence.
--
-- Each row holds from `from_version` up to, not including, `to_version`, which is NULL while it does.

CREATE TABLE template (
    rule         INTEGER NOT NULL,
    from_version INTEGER NOT NULL,
    to_version   INTEGER,
    id           TEXT NOT NULL,  -- such as 'E12'; it passes to the rule that takes over the sentences
    text         TEXT NOT NULL,  -- the body, spaced as it was written, with <*> or {T7} for each field
    PRIMARY KEY (rule, from_version)
) STRICT, WITHOUT ROWID;
CREATE INDEX template_by_id ON template (id);

-- The template of each sentence that has one. It can be recounted from the derivations.
CREATE TABLE filling (
    sentence     INTEGER NOT NULL,
    from_version INTEGER NOT NULL,
    to_version   INTEGER,
    rule         INTEGER NOT NULL,
    PRIMARY KEY (sentence, from_version)
) STRICT, WITHOUT ROWID;
CREATE INDEX filling_by_rule ON filling (rule);

-- A filling's fields. In a log, a field may hold blanks, whose values each arrival has for itself.
CREATE TABLE field (
    sentence     INTEGER NOT NULL,
    from_version INTEGER NOT NULL,  -- the filling's
    position     INTEGER NOT NULL,  -- among the template's fields, from 1
    type         INTEGER NOT NULL,
    opening      TEXT NOT NULL,     -- its text before the first blank
    blanks       TEXT,              -- a JSON object: for the token of each blank, the text after it
    PRIMARY KEY (sentence, from_version, position)
) STRICT, WITHOUT ROWID;
