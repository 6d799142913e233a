-- Questions to ask of a store. Put a value in place of each :parameter, or bind it:
--
--     sqlite3 bible.db ".parameter set :word Moses" "SELECT … WHERE expression = :word"

-- ---- Words and types ----

-- name: types_of_word
-- Which types does a word belong to?
SELECT type, name, members.frequency
FROM members JOIN types USING (type)
WHERE expression = :word
ORDER BY members.frequency DESC, type;

-- name: commonest_members
-- What are a type's commonest members?
SELECT expression, frequency FROM members
WHERE type = :type
ORDER BY frequency DESC, expression LIMIT 20;

-- name: similar_words
-- Which words are used like this one? They share its commonest word class.
SELECT word, frequency FROM word_class_history
WHERE to_version IS NULL AND word <> :word AND type = (
    SELECT type FROM word_class_history WHERE word = :word AND to_version IS NULL
    ORDER BY frequency DESC LIMIT 1)
ORDER BY frequency DESC, word LIMIT 20;

-- name: most_varied_types
-- Which types have the most words?
SELECT type, count(*) AS words, sum(frequency) AS uses FROM word_members
GROUP BY type ORDER BY words DESC, uses DESC, type LIMIT 20;

-- name: rules_of_type
-- How is a type built?
SELECT body, frequency, probability FROM rules
WHERE head = :type ORDER BY frequency DESC, body;

-- name: rules_using_type
-- Where is a type used?
SELECT head, body, frequency FROM rules
WHERE instr(' ' || body || ' ', ' ' || :type || ' ') > 0
ORDER BY frequency DESC, head, body;

-- ---- The corpus ----

-- name: next_words
-- What follows a word, and how often?
SELECT right_word, frequency, 1.0 * frequency / sum(frequency) OVER () AS share
FROM word_bigrams WHERE left_word = :word
ORDER BY frequency DESC, right_word LIMIT 20;

-- name: collocations
-- Which words stick together? Pointwise mutual information, over pairs seen five times or more.
SELECT left_word, right_word, b.frequency,
       log2(1.0 * b.frequency * (SELECT sum(frequency) FROM words) / l.frequency / r.frequency) AS bits
FROM word_bigrams b JOIN words l ON l.word = left_word JOIN words r ON r.word = right_word
WHERE b.frequency >= 5
ORDER BY bits DESC, b.frequency DESC, left_word LIMIT 20;

-- name: fillers
-- What fills a gap, such as 'And the LORD spake unto (.) , saying ,'?
SELECT expression, frequency FROM all_pairs
WHERE context = :context ORDER BY frequency DESC, expression;

-- name: templates
-- Which sentences recur with one word changed? In a log, these are its templates.
SELECT context, count(*) AS fillers, sum(frequency) AS sentences FROM pairs
WHERE instr(expression, ' ') = 0
GROUP BY context HAVING fillers > 1 ORDER BY fillers DESC, sentences DESC, context LIMIT 20;

-- name: substitutes
-- What can stand in for a word, and in how many contexts?
SELECT other.expression, count(*) AS contexts
FROM pairs own JOIN pairs other USING (context)
WHERE own.expression = :word AND other.expression <> :word
GROUP BY other.expression ORDER BY contexts DESC, other.expression LIMIT 20;

-- name: repeated_sentences
-- Which sentences came in most often?
SELECT text, occurrences FROM sentences
WHERE occurrences > 1 ORDER BY occurrences DESC, text LIMIT 20;

-- name: sources_of_word
-- In which files and lines does a word stand?
SELECT source, line, text FROM sentences JOIN occurrences USING (sentence)
WHERE instr(' ' || text || ' ', ' ' || :word || ' ') > 0
ORDER BY version, source, line LIMIT 20;

-- ---- Change over time ----

-- name: growth
-- How much did each version add, and how well does its grammar compress the corpus?
SELECT version, tag, batch_sentences, rules - lag(rules, 1, 0) OVER (ORDER BY version) AS new_rules,
       (grammar_bits + data_bits) / tokens AS bits_per_token
FROM versions ORDER BY version;

-- name: strangest_sentences
-- Which sentences of a batch did the grammar before it expect least?
SELECT text, bits_per_token FROM surprises WHERE version = :version ORDER BY rank;

-- name: new_words
-- Which words first came with a version, and which class did each join?
SELECT words.word, words.frequency, class.type
FROM words LEFT JOIN word_class_history class
  ON class.word = words.word AND from_version <= :version
 AND (to_version IS NULL OR to_version > :version)
WHERE first_version = :version
ORDER BY words.frequency DESC, words.word LIMIT 20;

-- name: vanished_words
-- Which words have not been seen since before a version?
SELECT word, frequency, last_version FROM words
WHERE last_version < :version ORDER BY frequency DESC, word LIMIT 20;

-- name: word_over_time
-- How common was a word in each batch?
SELECT version, tag, coalesce(frequency, 0) AS frequency,
       1000.0 * coalesce(frequency, 0) / batch_tokens AS per_thousand
FROM versions LEFT JOIN (SELECT * FROM word_history WHERE word = :word) USING (version)
WHERE batch_tokens > 0 ORDER BY version;

-- name: type_over_time
-- How did a type grow?
SELECT version, rules, frequency FROM types_by_version WHERE type = :type ORDER BY version;

-- name: new_members
-- Which words are in a class now that were not in an earlier version?
SELECT word FROM word_class_history WHERE type = :type AND to_version IS NULL
EXCEPT
SELECT word FROM word_class_history
WHERE type = :type AND from_version <= :version AND (to_version IS NULL OR to_version > :version);

-- name: rules_added
-- Which rules does a version have that the one before it lacked?
SELECT head, body FROM rules_by_version WHERE version = :version
EXCEPT
SELECT head, body FROM rules_by_version WHERE version = :version - 1;

-- name: ancestors
-- Which types went into a type, directly or through others?
WITH RECURSIVE ancestor (type, version) AS (
    SELECT source, version FROM lineage WHERE type = :type AND source IS NOT NULL
    UNION
    SELECT source, lineage.version FROM ancestor JOIN lineage USING (type) WHERE source IS NOT NULL)
SELECT type, version FROM ancestor ORDER BY version DESC, type;

-- ---- Logs ----

-- name: field_values
-- Which values has a template's field had, such as the addresses that failed to log in?
SELECT value, count(*) AS frequency FROM fields WHERE template = :template AND position = :position
GROUP BY value ORDER BY frequency DESC, value;

-- name: template_by_hour
-- How often did a template come in each hour?
SELECT substr(time, 1, 13) AS hour, count(*) AS frequency
FROM sentence_templates JOIN occurrences USING (sentence)
WHERE sentence_templates.template = :template GROUP BY hour ORDER BY hour;

-- name: first_seen_after
-- Which templates first appeared after some time, such as that of a deploy?
SELECT template, text, first_time, frequency
FROM templates JOIN (SELECT template, min(time) AS first_time FROM occurrences GROUP BY template)
     USING (template)
WHERE julianday(first_time) >= julianday(:time) ORDER BY first_time;
