-- The rows of gramstore_rules. ?1 is gs_log's report, which ends with the version wanted.
SELECT head, body, frequency, probability
FROM rules_by_version
WHERE version = (SELECT json_extract(?1, '$.versions[#-1].version'))
