-- The rows of gramstore_members for one type, which an index finds.
SELECT type, expression, frequency FROM members WHERE type = ?1
