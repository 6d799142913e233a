-- Each query but `definitions` gives a message for each fault that it finds.

-- name: integrity
SELECT integrity_check FROM pragma_integrity_check WHERE integrity_check <> 'ok';

-- name: definitions
SELECT type, name, sql FROM sqlite_schema WHERE sql IS NOT NULL;

-- name: definition_differs
SELECT format('the %s %s is missing or altered', ?1, ?2)
WHERE NOT EXISTS (SELECT 1 FROM sqlite_schema WHERE type = ?1 AND name = ?2 AND sql = ?3);

-- name: settings
SELECT 'the settings are missing or invalid'
WHERE (SELECT count(*) FROM setting) <> 1
   OR EXISTS (SELECT 1 FROM setting WHERE tokens NOT IN ('words', 'spaces', 'chars', 'log', 'code')
                                       OR lowercase NOT IN (0, 1) OR pair_length < 0);

-- name: version_numbers
SELECT 'a version is missing'
WHERE (SELECT count(*) = 0 OR min(id) < 1 OR count(*) <> max(id) - min(id) + 1 FROM version)
UNION ALL
SELECT format('version %d has a tag that is all digits', id) FROM version
WHERE tag NOT GLOB '*[^0-9]*';

-- name: intervals
-- The states of one thing follow each other within the versions. A sentence's leave no gap.
WITH newest (version) AS (SELECT max(id) FROM version),
state (kind, id, from_version, to_version) AS (
    SELECT 'rule', rule, from_version, to_version FROM past_rule
    UNION ALL SELECT 'rule', id, since, NULL FROM rule
    UNION ALL SELECT 'type', type, from_version, to_version FROM past_type
    UNION ALL SELECT 'type', id, since, NULL FROM type
    UNION ALL SELECT 'sentence', sentence, from_version, to_version FROM past_sentence
    UNION ALL SELECT 'sentence', id, since, NULL FROM sentence
    UNION ALL SELECT 'arrival', first_arrival, from_version, to_version FROM holding)
SELECT format('the history of %s %d is out of order', kind, id)
FROM newest CROSS JOIN (
    SELECT *, lead(from_version) OVER (PARTITION BY kind, id ORDER BY from_version) AS next
    FROM state)
WHERE from_version NOT BETWEEN 1 AND newest.version
   OR to_version <= from_version OR to_version > newest.version
   OR next < coalesce(to_version, newest.version + 1)
   OR (kind = 'sentence' AND next IS NOT to_version)
   OR (kind IN ('rule', 'type') AND next IS NULL AND to_version IS NOT NULL);

-- name: first_versions
SELECT format('sentence %d is older than its first version', id) FROM sentence
WHERE first_version > since
   OR first_version > (SELECT min(from_version) FROM past_sentence WHERE sentence = id);

-- name: references
SELECT format('an occurrence names the missing sentence %d', sentence) FROM arrival
WHERE sentence NOT IN (SELECT id FROM sentence)
UNION ALL
SELECT format('an occurrence names the missing reading %d', reading) FROM arrival
WHERE reading NOT IN (SELECT id FROM reading)
UNION ALL
SELECT format('an occurrence of sentence %d lacks its mould', sentence)
FROM (SELECT DISTINCT sentence, mould FROM arrival WHERE mould IS NOT NULL) used
WHERE NOT EXISTS (SELECT 1 FROM mould WHERE id = used.mould AND mould.sentence = used.sentence)
UNION ALL
SELECT format('the raw text of occurrence %d does not fit its mould', id)
FROM arrival JOIN (SELECT mould, count(*) AS holes FROM hole GROUP BY mould) USING (mould)
WHERE holes IS NOT length(text) - length(replace(text, char(9), '')) + 1
   OR (instr(text, '"') OR instr(text, '\')) AND NOT json_valid('"' || replace(text, char(9), ' ') || '"')
UNION ALL
SELECT format('version %d names the missing sentence %d', version, sentence) FROM surprise
WHERE sentence NOT IN (SELECT id FROM sentence)
UNION ALL
SELECT format('the lineage of version %d names a missing type', version) FROM descent
WHERE type NOT IN (SELECT id FROM type) OR source NOT IN (SELECT id FROM type)
UNION ALL
SELECT format('a pair names the missing context %d or sentence %d', context, sentence) FROM pair
WHERE context NOT IN (SELECT id FROM context) OR sentence NOT IN (SELECT id FROM sentence)
UNION ALL
SELECT format('a group of contexts has the missing holder %d', holder)
FROM (SELECT holder FROM context_group UNION ALL SELECT holder FROM recent_group)
WHERE (holder > 0 AND holder NOT IN (SELECT id FROM sentence))
   OR (holder < 0 AND -holder NOT IN (SELECT id FROM context));

-- name: occurrences
SELECT format('sentence %d is counted %d times, but came in %d times', id, occurrences, arrivals)
FROM (SELECT id, occurrences, coalesce(held, 0) AS arrivals FROM sentence LEFT JOIN (
          SELECT sentence, count(*) AS held
          FROM holding CROSS JOIN arrival ON id BETWEEN first_arrival AND last_arrival
          WHERE to_version IS NULL GROUP BY sentence) ON sentence = id)
WHERE occurrences <> arrivals;

-- name: readings
SELECT format('batch %d lacks occurrences, or has them under another reading', batch) FROM holding
WHERE last_arrival - first_arrival + 1 <> (
    SELECT count(*) FROM arrival
    WHERE id BETWEEN first_arrival AND last_arrival AND arrival.reading = holding.reading);

-- name: corpus_sizes
-- A version's sentences are those of the batches that it holds.
WITH held AS (
    SELECT *, last_arrival - first_arrival + 1 AS size FROM holding),
step (version, change, sentences) AS (
    SELECT from_version, size, NULL FROM held
    UNION ALL SELECT to_version, -size, NULL FROM held WHERE to_version IS NOT NULL
    UNION ALL SELECT id, 0, sentences FROM version)
SELECT format('version %d has %d sentences, but its batches have %d', version, sentences, held)
FROM (SELECT *, total(change) OVER (ORDER BY version) AS held FROM step)
WHERE sentences <> held;

-- name: word_uses
SELECT format('the word %Q is counted %d times, but its batches have it %d times, or are others',
              text, frequency, used)
FROM word LEFT JOIN (
    SELECT word, total(frequency) AS used, min(version) AS first_batch, max(version) AS last_batch
    FROM word_history GROUP BY word) ON word = text
WHERE frequency <> coalesce(used, 0)
   OR (first_version, last_version) IS NOT (first_batch, last_batch);

-- name: templates
SELECT format('template %s is used %d times, but its sentences came in %d times',
              template.id, frequency, held)
FROM template LEFT JOIN rule ON rule.id = template.rule LEFT JOIN (
    SELECT rule AS filled, sum(occurrences) AS held FROM filling JOIN sentence ON id = sentence
    WHERE to_version IS NULL GROUP BY rule) ON filled = rule.id
WHERE to_version IS NULL AND (held IS NULL OR held > coalesce(frequency, 0))
UNION ALL
SELECT format('the id %s belongs to %d templates', id, count(*)) FROM template
WHERE to_version IS NULL GROUP BY id HAVING count(*) > 1;

-- name: counters
SELECT 'the counters of ids are missing or too low'
WHERE NOT EXISTS (SELECT 1 FROM counter WHERE name = 'sentence' AND last_id >= 0)
   OR NOT EXISTS (SELECT 1 FROM counter WHERE name = 'arrival'
                                          AND last_id >= coalesce((SELECT max(id) FROM arrival), 0));

-- name: type_ids
SELECT format('type %d goes by the id %Q', id, symbol) FROM type
WHERE symbol <> iif(id = 0, 'S', 'T' || id);

-- name: runs
SELECT 'the runs of counts do not cover the corpus'
WHERE (SELECT total(sentences) FROM run) <> (SELECT count(*) FROM sentence WHERE occurrences > 0)
UNION ALL
SELECT format('counts belong to the missing run %d', run)
FROM (SELECT run FROM word_bigram UNION ALL SELECT run FROM word_member
      UNION ALL SELECT run FROM phrase_member UNION ALL SELECT run FROM rule_user)
WHERE run NOT IN (SELECT id FROM run);
