-- name: of_version
SELECT rule, id, text FROM main.template
WHERE from_version <= ?1 AND coalesce(to_version > ?1, TRUE) ORDER BY rule;

-- name: fillings_of_version
SELECT sentence, rule FROM main.filling WHERE from_version <= ?1 AND coalesce(to_version > ?1, TRUE);

-- name: arrivals
SELECT id, sentence, time FROM arrival WHERE id BETWEEN ? AND ?;

-- name: fields_of
SELECT symbol AS type, name FROM field JOIN main.type ON type.id = field.type
WHERE (sentence, from_version) = (SELECT sentence, from_version FROM main.filling WHERE rule = ?)
ORDER BY position;

-- name: spacings
-- A mould fixes the spaces between tokens. Those within values, as in a time, are counted.
SELECT id, mould << 24 | length(text) - length(replace(text, ' ', '')) FROM arrival
WHERE id BETWEEN ? AND ?;
