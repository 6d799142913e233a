-- ---- Templates ----

CREATE VIEW sentence_templates AS
SELECT sentence, id AS template, filling.from_version AS since
FROM filling JOIN template USING (rule)
WHERE filling.to_version IS NULL AND template.to_version IS NULL;

-- Each template or frame, with the first and the last batch that had it.
CREATE VIEW templates AS
SELECT template.id AS template, template.text, rule.frequency,
       (SELECT min((SELECT version FROM occurrences o WHERE o.sentence = filling.sentence
                    ORDER BY occurrence LIMIT 1))
        FROM filling WHERE filling.rule = rule.id AND to_version IS NULL) AS first_version,
       (SELECT max((SELECT version FROM occurrences o WHERE o.sentence = filling.sentence
                    ORDER BY occurrence DESC LIMIT 1))
        FROM filling WHERE filling.rule = rule.id AND to_version IS NULL) AS last_version,
       symbol AS kind, body
FROM template JOIN rule ON rule.id = template.rule JOIN type ON type.id = head
WHERE template.to_version IS NULL;

-- What filled each field of a template, each time that it came in.
CREATE VIEW fields AS
SELECT occurrence, used.template, position, symbol AS type,
       iif(blanks IS NULL, opening, opening || (
           SELECT group_concat(v.value || blank.value, '')
           FROM occurrence_values v CROSS JOIN json_each(blanks) blank
           WHERE v.occurrence = o.occurrence AND token = CAST(blank.key AS INTEGER))) AS value,
       name, o.version, time
FROM sentence_templates used
JOIN field ON field.sentence = used.sentence AND from_version = used.since
JOIN type ON type.id = field.type
JOIN occurrences o ON o.sentence = used.sentence;
