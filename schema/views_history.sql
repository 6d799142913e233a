-- Each time that `forget --erase` changed the history.
CREATE VIEW erasures AS
SELECT version, created_at, arrivals, imported_rules, corrections, labels FROM erasure
WHERE version <= (SELECT max(id) FROM version);
