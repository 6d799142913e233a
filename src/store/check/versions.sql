-- name: oldest
SELECT min(id) FROM version;

-- name: bits
SELECT grammar_bits, data_bits FROM version WHERE id = ? AND method IN ('mdl', 'egrids', 'emile');
