-- name: of_version
SELECT rule, id, text FROM main.template
WHERE from_version <= ?1 AND coalesce(to_version > ?1, TRUE) ORDER BY rule;

-- name: fillings_of_version
SELECT sentence, rule FROM main.filling WHERE from_version <= ?1 AND coalesce(to_version > ?1, TRUE);

-- name: arrivals
SELECT id, sentence, time FROM arrival WHERE id BETWEEN ?2 AND ?3;

-- name: arrivals_as_cut
-- The same for a version ?1 after which they were cut anew.
SELECT id, coalesce(past.sentence, now.sentence), time
FROM main.arrival now LEFT JOIN past_cut past ON past.arrival = id AND from_version <= ?1 AND to_version > ?1
WHERE id BETWEEN ?2 AND ?3;

-- name: fields_of
SELECT symbol AS type, name FROM field JOIN main.type ON type.id = field.type
WHERE (sentence, from_version) = (SELECT sentence, from_version FROM main.filling WHERE rule = ?)
ORDER BY position;

-- name: spacings
-- A mould fixes the spaces between tokens. Those within values, as in a time, are counted.
SELECT id, mould << 24 | length(text) - length(replace(text, ' ', '')) FROM arrival
WHERE id BETWEEN ? AND ?;
