/* The words that came and went, each with the type that holds it. */
#include "compare/diff/diff.h"

enum { NEW_TYPES = 6, GONE_TYPES = 3, WORDS_PER_TYPE = 5 };

/* A short diff has a few words for each of a few types, so that no one type crowds out the rest. */
static void put_words(const version_diff *c, version_view *holder, const word_changes *words,
                      size_t most_types, const char *key, json_t *section)
{
    json_t *list = describe_list(c->memory, key, words->count, section);
    table *listed = table_new(c->memory); /* by type */
    for_each (word, words) {
        int64_t before = table_get(listed, word->head, 0);
        if (!c->full && (before ? before >= WORDS_PER_TYPE : table_count(listed) >= most_types))
            continue;
        ++*table_at(listed, word->head);
        json_t *item =
            json_add(c->memory, list,
                     json_pack("{ss sI}", "word", word->text, "uses", (json_int_t)word->uses));
        describe_type(holder, excerpt_type(holder->source, word->head), item);
        describe_example(holder, excerpt_held_rule(holder->source, word->rule), item);
        region_poll(c->memory);
    }
}

void diff_words(const version_diff *c)
{
    json_t *section = diff_section(c, "words");
    put_words(c, c->to, &c->changes.new_words, NEW_TYPES, "new", section);
    put_words(c, c->from, &c->changes.gone_words, GONE_TYPES, "gone", section);
}
