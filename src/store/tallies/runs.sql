-- name: next_run
SELECT max(id) + 1 FROM run

-- name: sentences
SELECT sum(sentences) FROM run

-- name: add_run
INSERT INTO run (id, tokens, sentences) VALUES (?, ?, ?)

-- name: add_word_bigram
INSERT OR ROLLBACK INTO word_bigram (run, left_word, right_word, frequency) VALUES (?, ?, ?, ?)

-- name: add_word_member
INSERT OR ROLLBACK INTO word_member (run, type, word, frequency) VALUES (?, ?, ?, ?)

-- name: add_phrase_member
INSERT OR ROLLBACK INTO phrase_member (run, type, size, phrases) VALUES (?, ?, ?, ?)

-- name: add_rule_user
INSERT OR ROLLBACK INTO rule_user (run, rule, sentences) VALUES (?, ?, ?)

-- name: first_of_crowd
-- The first of the latest runs that are each under ?1 tokens, if there are ?2 of them.
SELECT min(id) FROM run
WHERE id > coalesce((SELECT id FROM run WHERE tokens >= ?1 ORDER BY id DESC LIMIT 1), 0)
HAVING count(*) >= ?2

-- name: merge_word_bigram
-- Each merge adds up the runs from ?1 on as run ?2, and each drop then removes them.
INSERT OR ROLLBACK INTO word_bigram (run, left_word, right_word, frequency)
SELECT ?2, left_word, right_word, sum(frequency) FROM word_bigram WHERE run >= ?1
GROUP BY left_word, right_word HAVING sum(frequency) <> 0

-- name: drop_word_bigram
DELETE FROM word_bigram WHERE run >= ?1 AND run < ?2

-- name: merge_word_member
INSERT OR ROLLBACK INTO word_member (run, type, word, frequency)
SELECT ?2, type, word, sum(frequency) FROM word_member WHERE run >= ?1
GROUP BY type, word HAVING sum(frequency) <> 0

-- name: drop_word_member
DELETE FROM word_member WHERE run >= ?1 AND run < ?2

-- name: merge_phrase_member
INSERT OR ROLLBACK INTO phrase_member (run, type, size, phrases)
SELECT ?2, type, size, json_group_object(phrase, frequency)
FROM (SELECT m.type, m.size, p.key AS phrase, sum(p.value) AS frequency
      FROM phrase_member m CROSS JOIN json_each(m.phrases) p WHERE m.run >= ?1
      GROUP BY 1, 2, 3 HAVING sum(p.value) <> 0)
GROUP BY type, size

-- name: drop_phrase_member
DELETE FROM phrase_member WHERE run >= ?1 AND run < ?2

-- name: merge_rule_user
INSERT OR ROLLBACK INTO rule_user (run, rule, sentences)
SELECT ?2, rule, CAST(group_concat(sentences, x'01') AS BLOB)
FROM (SELECT rule, sentences FROM rule_user WHERE run >= ?1 ORDER BY rule, run)
GROUP BY rule

-- name: drop_rule_user
DELETE FROM rule_user WHERE run >= ?1 AND run < ?2

-- name: merge_run
INSERT INTO run (id, tokens, sentences)
SELECT ?2, sum(tokens), sum(sentences) FROM run WHERE id >= ?1

-- name: drop_run
DELETE FROM run WHERE id >= ?1 AND id < ?2

-- name: clear
DELETE FROM word_bigram;
DELETE FROM word_member;
DELETE FROM phrase_member;
DELETE FROM rule_user;
DELETE FROM run;
