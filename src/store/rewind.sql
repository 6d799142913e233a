-- A change gives a row's state in a version, as seen on the way back from the next. Before a state
-- began there was none, unless an earlier state ended just then; so that one sorts second.

-- name: type_changes
SELECT id, since - 1, 0, 0, 0, 0 FROM type
UNION ALL SELECT type, to_version - 1, frequency, prior, rules, 1 FROM past_type
UNION ALL SELECT type, from_version - 1, 0, 0, 0, 0 FROM past_type
ORDER BY 2 DESC, 6;

-- name: rule_changes
SELECT id, since - 1, 0, 0, 0 FROM rule WHERE since > 1
UNION ALL SELECT rule, to_version - 1, frequency, prior, 1 FROM past_rule
UNION ALL SELECT rule, from_version - 1, 0, 0, 0 FROM past_rule WHERE from_version > 1
ORDER BY 2 DESC, 5;

-- name: sentence_changes
SELECT id, first_version - 1, 0, NULL FROM sentence WHERE first_version > 1
UNION ALL SELECT sentence, to_version - 1, occurrences, derivation FROM past_sentence
ORDER BY 2 DESC;
