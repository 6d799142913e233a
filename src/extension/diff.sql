-- The rows of gramstore_diff: one for each item in the lists of ?1, which is gs_diff's report.
SELECT section.key,
       list.key,
       coalesce(item.value ->> 'head', item.value ->> 'type'),
       coalesce(item.value ->> 'word', item.value ->> 'body', item.value ->> 'label'),
       coalesce(item.value ->> 'rate_before', item.value ->> 'before'),
       coalesce(item.value ->> 'rate_after', item.value ->> 'after'),
       item.value ->> 'example',
       item.value
FROM json_each(?1) AS section
CROSS JOIN json_each(section.value) AS list
CROSS JOIN json_each(list.value) AS item
WHERE section.key IN ('words', 'types', 'drift', 'rules') AND list.type = 'array'
