-- name: frequency
SELECT frequency FROM word WHERE text = ?1;

-- name: word_rules
-- The rules for word ?1 alone, spelled ?2, if no other rule holds it.
SELECT id FROM rule WHERE body = ?2 AND anchor IS NOT NULL
  AND (SELECT count(*) FROM rule WHERE body = ?2 AND anchor IS NOT NULL) =
      (SELECT mentions FROM word WHERE text = ?1);

-- name: scan
SELECT id FROM sentence WHERE EXISTS (SELECT 1 FROM word WHERE text = ?1) AND instr(text, ?1);

-- name: all
SELECT id FROM sentence;

-- name: text
SELECT text FROM sentence WHERE id = ?1;
