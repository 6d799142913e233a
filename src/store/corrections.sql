-- name: any
SELECT 1 FROM correction LIMIT 1;

-- name: has_examples
SELECT 1 FROM correction_term JOIN mark USING (correction)
WHERE from_version <= ?1 AND coalesce(to_version > ?1, 1) LIMIT 1;

-- name: in_force
-- In version ?1; without the examples unless ?2.
SELECT id, kind, type, other, expression FROM correction_term JOIN correction ON id = correction
WHERE from_version <= ?1 AND coalesce(to_version > ?1, 1) AND (?2 OR kind <> 'example')
ORDER BY id;

-- name: marks
SELECT type, start, start + length FROM mark WHERE correction = ? ORDER BY start;

-- name: occurrences
-- Of a sentence, in version ?3.
SELECT iif(since <= ?3, occurrences,
           (SELECT occurrences FROM past_sentence WHERE sentence = id AND to_version > ?3
            ORDER BY to_version LIMIT 1))
FROM sentence WHERE hash = ?1 AND text = ?2 AND first_version <= ?3;

-- name: only_in
SELECT correction.id AS correction, version, kind, named.symbol AS type,
       coalesce(named.name, named.symbol) AS label, coalesce(other.name, other.symbol) AS other,
       expression
FROM correction LEFT JOIN type named ON named.id = correction.type
LEFT JOIN type other ON other.id = correction.other
WHERE correction.id IN (
    SELECT correction FROM correction_term WHERE from_version <= ?1 AND coalesce(to_version > ?1, 1)
    EXCEPT
    SELECT correction FROM correction_term WHERE from_version <= ?2 AND coalesce(to_version > ?2, 1))
ORDER BY correction.id;

-- name: binding
-- As a run. An import binds only the default method, and only once it has a corpus (?1).
SELECT min(correction) || '..' || max(correction) FROM corrections
WHERE kind <> 'import' OR (?1 AND (SELECT method FROM version ORDER BY id DESC LIMIT 1) = 'mdl');

-- Writing.

-- name: last
SELECT max(id) FROM correction;

-- name: add
INSERT INTO correction (id, version, kind, type, other, expression) VALUES (?, ?, ?, ?, ?, ?);

-- name: begin_term
INSERT INTO correction_term (correction, from_version) VALUES (?, ?);

-- name: add_mark
INSERT INTO mark (correction, start, length, type) VALUES (?, ?, ?, ?);

-- name: add_pins
INSERT OR ROLLBACK INTO pin (correction, head, body, prior) VALUES (?, ?, ?, ?);

-- name: release_pin
UPDATE pin SET released_by = ?1 WHERE head = ?2 AND body = ?3 AND correction IN (
    SELECT correction FROM corrections WHERE kind = 'import');

-- name: end_imports
UPDATE correction_term SET to_version = ?1
WHERE to_version IS NULL AND from_version < ?1
  AND (SELECT kind FROM correction WHERE id = correction) = 'import';

-- Going back. ?1 is the version gone back to, and ?2 the new one.

-- name: resume_earlier
INSERT INTO correction_term (correction, from_version)
SELECT correction, ?2 FROM correction_term WHERE from_version <= ?1 AND to_version > ?1
AND correction NOT IN (SELECT correction FROM correction_term WHERE to_version IS NULL);

-- name: end_later
UPDATE correction_term SET to_version = ?2 WHERE to_version IS NULL AND correction NOT IN (
    SELECT correction FROM correction_term WHERE from_version <= ?1 AND coalesce(to_version > ?1, 1));

-- name: prune
DELETE FROM correction_term WHERE to_version <= (SELECT min(id) FROM version);
DELETE FROM mark WHERE correction NOT IN (SELECT correction FROM correction_term);
DELETE FROM pin WHERE correction NOT IN (SELECT correction FROM correction_term);
UPDATE pin SET released_by = NULL WHERE released_by NOT IN (SELECT correction FROM correction_term);
DELETE FROM correction WHERE id NOT IN (SELECT correction FROM correction_term);

-- Undoing.

-- name: undone
-- The corrections in force from ?1 to ?2.
SELECT correction, correction.version, correction.kind, correction.type, correction.other
FROM corrections JOIN correction ON id = correction WHERE correction BETWEEN ?1 AND ?2;

-- name: end_terms
UPDATE correction_term SET to_version = ?3 WHERE correction BETWEEN ?1 AND ?2 AND to_version IS NULL;

-- name: can_go_back
-- Whether the version before ?1 is kept, and nothing but corrections has come since.
SELECT EXISTS (SELECT 1 FROM version WHERE id = ?1 - 1)
   AND NOT EXISTS (SELECT 1 FROM version WHERE id >= ?1 AND batch_sentences > 0)
   AND NOT EXISTS (SELECT 1 FROM version WHERE id > ?1 AND action <> 'teach')
   AND NOT EXISTS (SELECT 1 FROM correction_term WHERE to_version > ?1);

-- name: resume_import
INSERT INTO correction_term (correction, from_version)
SELECT correction, ?2 FROM correction_term WHERE to_version = ?1;

-- name: made_since
SELECT min(id) FROM correction WHERE version >= ?;

-- name: pins
SELECT head, body, prior, correction FROM corrections JOIN pin USING (correction)
WHERE released_by IS NULL OR released_by NOT IN (SELECT correction FROM corrections);

-- What the corpus has.

-- name: has_word
SELECT 1 FROM word WHERE text = ?;

-- name: has_intent
SELECT 1 FROM sentence JOIN occurrences ON occurrences.sentence = id
WHERE hash = ?1 AND text = ?2 AND (?3 IS NULL OR json_extract(metadata, '$.intent') = ?3) LIMIT 1;

-- name: faults
SELECT format('correction %d (import) does not hold: a rule of type %d is gone', correction, pin.head)
FROM corrections JOIN pin USING (correction)
WHERE (released_by IS NULL OR released_by NOT IN (SELECT correction FROM corrections))
  AND NOT EXISTS (SELECT 1 FROM rule WHERE rule.body = pin.body AND rule.head = pin.head AND prior > 0)
UNION ALL
SELECT format('the history of correction %d is out of order', correction) FROM correction_term
WHERE correction NOT IN (SELECT id FROM correction) OR to_version <= from_version
   OR coalesce(to_version, from_version) > (SELECT max(id) FROM version);
