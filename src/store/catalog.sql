-- name: bounds
SELECT (SELECT min(id) FROM version), (SELECT max(id) FROM version);

-- name: version_by_tag
SELECT id FROM version WHERE tag = ?;

-- name: type
SELECT id FROM type WHERE symbol = ?1 UNION ALL SELECT id FROM type WHERE name = ?1;

-- name: setting
SELECT tokens, lowercase, pair_length, log_layouts FROM setting;

-- name: masks
SELECT text FROM mask ORDER BY id;

-- name: next_cut
-- While a version is being made, the one before it already goes by the new settings.
SELECT min(to_version) FROM past_setting
WHERE to_version > ? AND to_version <= (SELECT max(id) FROM main.version);

-- name: past_setting
SELECT tokens, lowercase, NULL, log_layouts FROM past_setting WHERE to_version = ?;

-- name: past_masks
SELECT text FROM past_mask WHERE to_version = ? ORDER BY id;

-- name: add_setting
INSERT INTO setting (tokens, lowercase, pair_length, icu) VALUES (?, ?, ?, ?);

-- name: set_log_layouts
UPDATE setting SET log_layouts = ?1 WHERE log_layouts IS NOT ?1;

-- name: add_mask
INSERT INTO mask (text) VALUES (?);

-- name: totals
SELECT sentences, tokens, distinct_sentences, distinct_tokens, words, types, rules, mentions,
       adaptive_grammar_bits, adaptive_data_bits, method
FROM version WHERE id = ?;

-- name: summary
SELECT * FROM versions WHERE version = ?;

-- name: surprises
SELECT text, bits, bits_per_token, text AS tokens, sentence FROM surprises WHERE version = ? ORDER BY rank;
