#include "store/search.h"

#include "store/codec.h"
#include "store/tallies/tallies.h"

static const char STATEMENTS[] = {
#include "src/store/search.sql.inc"
};

static sql_query *prepare(const excerpt *part, const char *name)
{
    return sql_prepare(part->store, part->memory, STATEMENTS, name);
}

static id_list ids_of(const excerpt *part, sql_query *row)
{
    id_list ids = {0};
    while (sql_next(row))
        vec_push(part->memory, &ids, (uint32_t)sql_get_below(row, 0, STORED_ID_BOUND));
    return ids;
}

static id_list users_of(const excerpt *part, const id_list *rules)
{
    id_list found = {0};
    for_each (stored, rules)
        tallies_users(part->store, part->memory, *stored, SIZE_MAX, &found);
    return found;
}

int64_t search_word_frequency(const excerpt *part, const char *word)
{
    return sql_scalar(sql_bind(prepare(part, "frequency"), sql_text(word)), 0);
}

/* The index of sentences by rule knows only the newest version. */
id_list search_word(const excerpt *part, const char *word)
{
    text_buffer body = {0};
    spell_symbol(part->memory, &(symbol){.text = word, .is_word = true}, &body);
    id_list rules = {0};
    if (part->newest)
        rules = ids_of(part, sql_bind(prepare(part, "word_rules"), sql_text(word),
                                      sql_chars(body.at, body.count)));
    return rules.count ? users_of(part, &rules)
                       : ids_of(part, sql_bind(prepare(part, "scan"), sql_text(word)));
}

bool search_type(excerpt *part, symbol_id type, id_list *found)
{
    if (!part->newest || part->model->grammar->symbols.at[type].stored.uses >= part->sentences)
        return false;
    *found = users_of(part, &excerpt_head(part, type)->stored);
    return true;
}

id_list search_all(const excerpt *part)
{
    return ids_of(part, prepare(part, "all"));
}

struct sentence_texts {
    const excerpt *part;
    sql_query *row;
};

sentence_texts *sentence_texts_open(const excerpt *part)
{
    sentence_texts *texts = NEW(part->memory, sentence_texts, 1);
    *texts = (sentence_texts){part, prepare(part, "text")};
    return texts;
}

const char *sentence_text(sentence_texts *texts, uint32_t stored)
{
    if (!sql_next(sql_bind(texts->row, sql_int(stored))))
        store_damaged(texts->part->store, texts->part->memory, "an arrival has no sentence");
    return sql_get_unicode(texts->row, 0);
}
