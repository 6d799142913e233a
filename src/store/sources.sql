-- name: candidates
-- The latest sources that are like the offer in some way, and the very latest: the offer may be the
-- end of one of those. ?1 field, ?2 digest, ?3 opening, ?4 inode, ?5 folder, ?6 and ?7 names.
SELECT id, folder, name, inode, created, modified, size, lines, unfinished, digest,
       finished_digest, closing, reached, last_arrival, opening IS ?3
FROM source CROSS JOIN progress ON progress.source = id AND batch = (
    SELECT batch FROM progress WHERE source = id AND NOT undone ORDER BY batch DESC LIMIT 1)
WHERE +field = ?1 AND id IN (
    SELECT * FROM (SELECT id FROM source WHERE digest = ?2 ORDER BY id DESC LIMIT 16) UNION ALL
    SELECT * FROM (SELECT id FROM source WHERE opening = ?3 ORDER BY id DESC LIMIT 64) UNION ALL
    SELECT * FROM (SELECT id FROM source WHERE inode = ?4 ORDER BY id DESC LIMIT 16) UNION ALL
    SELECT * FROM (SELECT id FROM source WHERE folder = ?5 AND name = ?6 ORDER BY id DESC LIMIT 16)
    UNION ALL
    SELECT * FROM (SELECT id FROM source WHERE folder = ?5 AND name = ?7 ORDER BY id DESC LIMIT 16)
    UNION ALL
    SELECT * FROM (SELECT id FROM source WHERE ?3 IS NOT NULL ORDER BY id DESC LIMIT 16))
ORDER BY id DESC;

-- name: marks
SELECT first_line, marks FROM line_mark WHERE source = ? ORDER BY first_line;

-- name: progress
SELECT reached, last_arrival FROM progress WHERE source = ? AND NOT undone
ORDER BY batch DESC LIMIT 1;

-- name: last_write
SELECT modified FROM source WHERE folder = ? AND name = ? ORDER BY id DESC LIMIT 1;

-- name: lines
SELECT lines FROM source WHERE id = ?;

-- name: put_source
-- A log keeps the name that it had before it was rotated, which is ?14.
INSERT INTO source (id, field, folder, name, inode, created, modified, size, lines, unfinished,
                    digest, finished_digest, closing, opening)
VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?15)
ON CONFLICT DO UPDATE SET
    (folder, name, inode, created, modified, size, lines, unfinished, digest, finished_digest,
     closing, opening) = (?3, iif(name = ?14, name, ?4), ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?15)
RETURNING id;

-- name: drop_marks
DELETE FROM line_mark WHERE source = ? AND first_line >= ?;

-- name: add_marks
INSERT INTO line_mark (source, first_line, batch, marks) VALUES (?, ?, ?, ?);

-- name: put_progress
INSERT OR REPLACE INTO progress (source, batch, reached, last_arrival, undone)
VALUES (?, ?, ?, ?, FALSE);

-- name: revert_progress
-- A batch that was already out at that version stays as it is.
UPDATE progress SET undone = batch > ?1
WHERE batch > ?1 OR batch IN (SELECT batch FROM batches_by_version WHERE version = ?1);

-- name: revert_token_digests
UPDATE token_digest SET undone = batch > ?1
WHERE batch > ?1 OR batch IN (SELECT batch FROM batches_by_version WHERE version = ?1);

-- name: prune
DELETE FROM token_digest WHERE undone AND batch NOT IN (SELECT batch FROM holding);
DELETE FROM progress WHERE undone AND batch NOT IN (SELECT batch FROM holding);
DELETE FROM progress WHERE batch < (
    SELECT max(batch) FROM progress later
    WHERE later.source = progress.source AND NOT undone AND batch <= (SELECT min(id) FROM version));
DELETE FROM source WHERE id NOT IN (SELECT source FROM progress);
-- Marks go with the last of the source's batches that can have brought their lines.
DELETE FROM line_mark
WHERE coalesce((SELECT min(batch) - 1 FROM line_mark later
                WHERE later.source = line_mark.source AND later.first_line > line_mark.first_line
                  AND later.batch > line_mark.batch),
               (SELECT max(batch) FROM progress WHERE progress.source = line_mark.source), 0)
      < coalesce((SELECT min(batch) FROM holding), (SELECT max(id) FROM version));
