#include "store/records.h"

#include "base/json.h"
#include "store/codec.h"
#include "store/sql.h"
#include "store/tallies/members.h"
#include "store/transaction.h"

static const char STATEMENTS[] = {
#include "src/store/records.sql.inc"
};

/* Runs a named statement, which lasts until `memory` closes. */
#define QUERY(store, memory, name, ...)                                                            \
    sql_bind(sql_prepare(store, memory, STATEMENTS, name), __VA_ARGS__)

static sql_value sql_limit(size_t limit)
{
    return sql_int((int64_t)MIN(limit, (size_t)INT64_MAX));
}

static uint32_t id_at(sql_query *row, int column)
{
    return (uint32_t)sql_get_below(row, column, STORED_ID_BOUND);
}

bool store_has_word(gs_store *store, region *memory, const char *word)
{
    return sql_scalar(QUERY(store, memory, "has_word", sql_text(word)), 0);
}

bool store_has_sentence(gs_store *store, region *memory, int64_t version, const grammar *g,
                        const id_list *words)
{
    region *scratch = region_child(memory);
    store_begin_reading(store, scratch);
    text_buffer text = {0};
    spell_words(scratch, g, words->at, (uint32_t)words->count, &text);
    bool found = sql_scalar(QUERY(store, scratch, "has_sentence", sql_int(version),
                                  sql_int(sentence_hash(&text)), sql_chars(text.at, text.count)),
                            0);
    region_close(scratch);
    return found;
}

uint32_t store_longest_sentence(gs_store *store, region *memory, int64_t version)
{
    region *scratch = region_child(memory);
    store_begin_reading(store, scratch);
    sql_query *row = QUERY(store, scratch, "longest_sentence", sql_int(version));
    uint32_t longest = sql_next(row) ? id_at(row, 0) : 0;
    region_close(scratch);
    return longest;
}

/* Closes `scratch`, which holds the statement. */
static counted_texts read_counted(region *memory, region *scratch, sql_query *row)
{
    counted_texts found = {0};
    while (sql_next(row))
        vec_push(memory, &found,
                 (counted_text){sql_copy_text(row, 0, memory), sql_get_int(row, 1)});
    region_close(scratch);
    return found;
}

counted_texts store_members(gs_store *store, region *memory, const char *type, bool only_words,
                            size_t limit)
{
    return members_commonest(store, memory, type_id_of(type, strlen(type)), only_words, limit);
}

counted_texts store_types_of(gs_store *store, region *memory, const char *member)
{
    region *scratch = region_child(memory);
    const char *name = strchr(member, ' ') ? "types_of_phrase" : "types_of_word";
    return read_counted(memory, scratch, QUERY(store, scratch, name, sql_text(member)));
}

int64_t store_oldest_version(gs_store *store, region *memory)
{
    return sql_scalar(sql_prepare(store, memory, STATEMENTS, "oldest_version"), 0);
}

static void add_rows(region *memory, sql_query *row, json_t *rows)
{
    while (sql_next(row))
        sql_row_to_json(row, json_add(memory, rows, json_object()));
}

void store_add_versions(gs_store *store, region *memory, int64_t version, json_t *rows)
{
    add_rows(memory, QUERY(store, memory, "versions", sql_int(version)), rows);
}

void store_add_history(gs_store *store, region *memory, uint32_t type, int64_t version,
                       size_t limit, json_t *rows)
{
    add_rows(memory,
             QUERY(store, memory, "history", sql_int(type), sql_int(version), sql_limit(limit)),
             rows);
}

void store_add_lineage(gs_store *store, region *memory, uint32_t type, int64_t version,
                       size_t limit, json_t *rows)
{
    add_rows(memory,
             QUERY(store, memory, "lineage", sql_int(type), sql_int(version), sql_limit(limit)),
             rows);
}

descent_list store_descents(gs_store *store, region *memory, int64_t from, int64_t to)
{
    descent_list found = {0};
    sql_query *row = QUERY(store, memory, "descents", sql_int(from), sql_int(to));
    while (sql_next(row))
        vec_push(memory, &found, (descent){sql_get_int(row, 0), id_at(row, 1), id_at(row, 2)});
    return found;
}
