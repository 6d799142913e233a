-- name: expressions
SELECT id, expression, kind = 'example' FROM correction WHERE expression IS NOT NULL;

-- name: drop_terms
-- Pruning then deletes the rest of it.
DELETE FROM correction_term WHERE correction = ?;

-- name: drop_pins
DELETE FROM pin WHERE correction IN (SELECT id FROM correction)
                  AND (head, body) = (SELECT head, body FROM rule WHERE id = ?);

-- name: drop_loose_pins
-- Those whose rules went because a type that they name did.
DELETE FROM pin WHERE NOT EXISTS (
    SELECT 1 FROM rule WHERE rule.body = pin.body AND rule.head = pin.head AND (
        rule.prior > 0 OR pin.correction NOT IN (SELECT correction FROM corrections)
                       OR released_by IN (SELECT correction FROM corrections)));
