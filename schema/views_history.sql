-- Each time that `forget --erase` changed the history.
CREATE VIEW erasures AS
SELECT version, created_at, arrivals, imported_rules, corrections, labels FROM erasure
WHERE version <= (SELECT max(id) FROM version);

-- Internal: the rows of rule_change, unpacked, with their rules.
CREATE VIEW past_rule AS
SELECT to_version, rule.id AS rule, CAST(to_version - pair.key / 128 AS INTEGER) AS from_version,
       CAST(pair.value AS INTEGER) AS frequency, rule_change.prior, head, body
FROM rule_change CROSS JOIN json_each('{"' || replace(replace(replace(
    hex(counts), 'C', ',"'), 'B', '":'), 'A', '":1,"') || '":0}') pair
JOIN rule ON rule.id = 128 * bucket + pair.key % 128 AND bucket = rule.id / 128
         AND to_version > first_version AND to_version <= since
WHERE pair.key / 128 > 0 AND to_version IN (SELECT id FROM version);
