-- name: next_run
SELECT max(id) + 1 FROM run

-- name: sentences
SELECT sum(sentences) FROM run

-- name: add_run
INSERT INTO run (id, tokens, sentences) VALUES (?, ?, ?)

-- name: drop_run
DELETE FROM run WHERE id >= ?

-- name: crowd
-- The latest runs that are each under ?1 tokens, if there are ?2 of them.
SELECT min(id), sum(tokens), sum(sentences) FROM run
WHERE id > coalesce((SELECT id FROM run WHERE tokens >= ?1 ORDER BY id DESC LIMIT 1), 0)
HAVING count(*) >= ?2

-- name: add_word_bigram
INSERT OR ROLLBACK INTO word_bigram VALUES (?, ?, ?, ?)

-- name: read_word_bigram
SELECT * FROM word_bigram WHERE run >= ?

-- name: drop_word_bigram
DELETE FROM word_bigram WHERE run >= ?

-- name: add_word_member
INSERT OR ROLLBACK INTO word_member VALUES (?, ?, ?, ?)

-- name: read_word_member
SELECT * FROM word_member WHERE run >= ?

-- name: drop_word_member
DELETE FROM word_member WHERE run >= ?

-- name: add_phrase_member
INSERT OR ROLLBACK INTO phrase_member VALUES (?, ?, ?, ?, ?, ?, ?, ?)

-- name: read_phrase_member
SELECT * FROM phrase_member WHERE run >= ?

-- name: drop_phrase_member
DELETE FROM phrase_member WHERE run >= ?

-- name: add_rule_user
INSERT OR ROLLBACK INTO rule_user VALUES (?, ?, ?, ?)

-- name: read_rule_user
SELECT * FROM rule_user WHERE run >= ?

-- name: drop_rule_user
DELETE FROM rule_user WHERE run >= ?

-- name: clear
DELETE FROM word_bigram;
DELETE FROM word_member;
DELETE FROM phrase_member;
DELETE FROM rule_user;
DELETE FROM run;
