-- The rows of gramstore_compare: one for each finding in ?1, which is gs_compare's report.
SELECT list.key,
       item.value ->> 'type',
       coalesce(item.value ->> 'word', item.value ->> 'phrase', item.value ->> 'member',
                item.value ->> 'text', item.value ->> 'label'),
       item.value ->> 'left',
       item.value ->> 'right',
       item.value ->> 'left_rate',
       item.value ->> 'right_rate',
       item.value ->> 'log_ratio',
       item.value ->> 'p',
       item.value ->> 'summary',
       item.value
FROM json_each(?1) AS list
CROSS JOIN json_each(list.value) AS item
WHERE list.type = 'array'
