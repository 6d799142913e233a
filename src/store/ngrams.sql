-- name: runs
SELECT id, bytes FROM ngram_run ORDER BY id DESC;

-- name: add_run
INSERT OR ROLLBACK INTO ngram_run (id, bytes) VALUES (?, ?);

-- name: add_rows
INSERT OR ROLLBACK INTO ngram (id, grams) VALUES (?, ?);

-- name: row
-- The smallest runs first, so that adding them up takes linear time.
SELECT grams FROM ngram_run CROSS JOIN ngram ON ngram.id = ngram_run.id << 34 | ?1
WHERE ngram_run.id >= ?2 ORDER BY ngram_run.id DESC;

-- name: keys
SELECT DISTINCT id & 0x3ffffffff FROM ngram WHERE id >= ?1 << 34 ORDER BY 1;

-- name: drop_rows
DELETE FROM ngram WHERE id >= ?1 << 34;

-- name: drop_runs
DELETE FROM ngram_run WHERE id >= ?1;

-- name: word_id
SELECT id FROM word WHERE text = ?;

-- name: word_text
SELECT text FROM word WHERE id = ?;

-- name: grammar
SELECT rules, (SELECT prior FROM type_history WHERE type = 'S' AND from_version <= ?1
                                                AND coalesce(to_version > ?1, 1))
FROM version WHERE id = ?1;

-- name: newest
SELECT max(id) FROM version;
