-- name: imported
SELECT id, body FROM rule WHERE prior > 0 OR id IN (SELECT rule FROM past_rule WHERE prior > 0);

-- name: arrivals
SELECT id, sentence FROM arrival UNION ALL SELECT arrival, sentence FROM past_cut;

-- name: sentences
SELECT id, text FROM sentence;
