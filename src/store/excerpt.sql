-- Types, rules and sentences come in the columns of reader.h.

-- name: version
SELECT sentences, tokens, rules, id = (SELECT max(id) FROM version) FROM version WHERE id = ?1;

-- name: types
SELECT id, symbol, frequency, prior, rules, name, first_version
FROM type WHERE rules > 0 AND since <= ?1
UNION ALL
SELECT id, symbol, past.frequency, past.prior, past.rules, name, first_version
FROM past_type past CROSS JOIN type ON id = past.type
WHERE to_version > ?1 AND from_version <= ?1
ORDER BY 1;

-- name: absent_type
SELECT id, symbol, 0, 0.0, 0, name, first_version FROM type WHERE id = ?1;

-- name: past_rules
SELECT rule, NULL, NULL, frequency, prior FROM past_rule
WHERE to_version > ?1 AND from_version <= ?1;

-- name: rule
SELECT id, head, body, frequency, prior, since FROM rule WHERE id = ?1;

-- name: rules_of
SELECT id, head, body, frequency, prior, since FROM rule WHERE head = ?1;

-- name: rules_with_body
SELECT id, head, body, frequency, prior, since FROM rule WHERE body = ?1;

-- name: all_rules
SELECT id, head, body, frequency, prior, since FROM rule WHERE anchor IS NOT NULL OR since > ?1;

-- name: wordless_rules
SELECT id, head, body, frequency, prior, since FROM rule WHERE anchor = 0;

-- name: anchored_rules
SELECT id, head, body, frequency, prior, since FROM rule
WHERE anchor IN (SELECT id FROM word WHERE text = ?1 UNION ALL SELECT -id FROM word WHERE text = ?1);

-- name: retired_rules
SELECT id, head, body, rule.frequency, rule.prior, since
FROM past_rule past CROSS JOIN rule ON id = past.rule
WHERE to_version > ?1 AND from_version <= ?1 AND anchor IS NULL;
