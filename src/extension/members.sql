-- The rows of gramstore_members, on a connection whose views show the version wanted.
SELECT type, expression, frequency FROM members
