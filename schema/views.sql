-- The public interface. Without a version column, a view shows the newest version. A type is
-- written as its stable id: 'S' for sentences, else such as 'T12'. In a rule's body a word stands
-- as itself, or between apostrophes if it begins with one or could be taken for a type.

-- ---- Versions ----

CREATE VIEW versions AS
SELECT id AS version, created_at, method, tag, message, sentences, tokens, rules, types,
       grammar_bits, data_bits, action, date, words, distinct_sentences,
       batch_sentences, batch_tokens, new_sentences, unknown_words, unknown_share,
       measured_sentences, unparsed_share, bits_per_token
FROM version;

-- The sentences of each batch that the grammar before it expected least.
CREATE VIEW surprises AS
SELECT version, rank, id AS sentence, text, bits, bits / length AS bits_per_token
FROM surprise JOIN sentence ON id = sentence;

-- The batches in each version's corpus. A batch goes by the version that brought it.
CREATE VIEW batches_by_version AS
SELECT DISTINCT id AS version, batch
FROM version JOIN holding ON from_version <= id AND (to_version IS NULL OR to_version > id);

-- ---- The corpus ----

CREATE VIEW sentences AS
SELECT id AS sentence, text, occurrences, first_version, length AS tokens
FROM sentence WHERE occurrences > 0;

-- Each word of the corpus, with the first and the last batch that had it.
CREATE VIEW words AS
SELECT text AS word, frequency, first_version, last_version FROM word WHERE frequency > 0;

-- How often a word came in with each batch of the corpus.
CREATE VIEW word_history AS
SELECT batch AS version, text AS word, pair.value AS frequency
FROM word_use CROSS JOIN json_each('{"' || replace(replace(replace(
    hex(counts), 'C', ',"'), 'B', '":'), 'A', '":1,"') || '":0}') pair
JOIN word ON word.id = CAST(pair.key AS INTEGER) AND instr(hex(counts), word.id);

-- ---- The grammar ----

CREATE VIEW types AS
SELECT symbol AS type, name, frequency, first_version, rules, coalesce(open > 0, 0) AS open,
       'C' || nullif(category, 0) AS category, coalesce(kind, 0) AS kind,
       coalesce(helper, 0) AS helper, pattern
FROM type LEFT JOIN trait ON trait.type = id AND to_version IS NULL WHERE rules > 0;

CREATE VIEW rules AS
SELECT symbol AS head, body, rule.frequency,
       (rule.frequency + rule.prior) / (type.frequency + type.prior) AS probability,
       name AS head_name, rule.prior, rule.first_version
FROM rule JOIN type ON type.id = rule.head
WHERE rule.frequency > 0 OR rule.prior > 0;

-- Neighbours in rule bodies, each place counted once: e-GRIDS's BF(X,Y).
CREATE VIEW bigrams AS
SELECT left_symbol, right_symbol, frequency FROM bigram;

-- ---- The grammar over time ----
-- `to_version` is the first version without the row; NULL while it holds. The past_ tables are
-- keyed by version first, and naming every version lets SQLite look one rule or type up in each.

CREATE VIEW rule_history AS
SELECT symbol AS head, body, rule.frequency, rule.since AS from_version, NULL AS to_version,
       rule.prior
FROM rule JOIN type ON type.id = rule.head
WHERE rule.frequency > 0 OR rule.prior > 0
UNION ALL
SELECT symbol, body, past.frequency, from_version, to_version, past.prior
FROM past_rule past JOIN type ON type.id = head;

CREATE VIEW type_history AS
SELECT symbol AS type, name, frequency, rules, since AS from_version, NULL AS to_version, prior
FROM type WHERE rules > 0
UNION ALL
SELECT symbol, name, past.frequency, past.rules, from_version, to_version, past.prior
FROM past_type past JOIN type ON id = past.type
WHERE to_version IN (SELECT id FROM version);

-- Every rule that there has been: the first and the last version that had it, and the last in
-- which its frequency rose.
CREATE VIEW rule_lifetimes AS
SELECT symbol AS head, body, rule.first_version,
       iif(anchor IS NULL, rule.since - 1, (SELECT max(id) FROM version)) AS last_version, last_used
FROM rule JOIN type ON type.id = rule.head;

-- Merge: `source` went into `type`. Split: `type` came out of `source`. Create has no source.
CREATE VIEW lineage AS
SELECT version, operator, heir.symbol AS type, origin.symbol AS source
FROM descent JOIN type heir ON heir.id = descent.type
LEFT JOIN type origin ON origin.id = descent.source;

-- ---- Any version: add WHERE version = … ----

CREATE VIEW types_by_version AS
SELECT id AS version, type, name, frequency, type_history.rules, prior
FROM version JOIN type_history ON from_version <= id AND (to_version IS NULL OR to_version > id);

CREATE VIEW rules_by_version AS
SELECT version, symbol AS head, body, held.frequency,
       (held.frequency + held.prior) / iif(type.since <= version, type.frequency + type.prior,
           (SELECT past_type.frequency + past_type.prior
            FROM version later CROSS JOIN past_type ON to_version = later.id
            WHERE later.id > held.version AND past_type.type = type.id
            ORDER BY later.id LIMIT 1)) AS probability,
       name AS head_name, held.prior
FROM (SELECT version.id AS version, head, body, frequency, prior
      FROM version JOIN rule ON since <= version.id
      WHERE frequency > 0 OR prior > 0
      UNION ALL
      SELECT version.id, head, body, past.frequency, past.prior
      FROM version JOIN past_rule past ON from_version <= version.id AND to_version > version.id) held
JOIN type ON type.id = held.head;

CREATE VIEW sentences_by_version AS
SELECT * FROM (
    SELECT version.id AS version, sentence.id AS sentence, text,
           iif(since <= version.id, occurrences,
               (SELECT occurrences FROM past_sentence
                WHERE past_sentence.sentence = sentence.id AND to_version > version.id
                ORDER BY to_version LIMIT 1)) AS occurrences,
           first_version
    FROM version JOIN sentence ON first_version <= version.id)
WHERE occurrences > 0;
