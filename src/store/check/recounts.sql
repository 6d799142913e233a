-- The stored side of each ledger: a subject, a number, a text and a frequency.

-- name: bigrams
-- A row with no frequency should have gone.
SELECT 0, 0, left_symbol || ' ' || right_symbol, iif(frequency = 0, -1, frequency) FROM bigram;

-- name: phrases
SELECT type, residue, expression, frequency FROM phrase_entries;

-- name: expressions
SELECT sentence, context, expression, 1 FROM pair
WHERE (SELECT occurrences FROM sentence WHERE id = pair.sentence) > 0;

-- name: contexts
SELECT sentence, (prefix << 32) + suffix, '', context FROM pair CROSS JOIN context ON id = context
WHERE (SELECT occurrences FROM sentence WHERE sentence.id = pair.sentence) > 0;
