/* Finds the sentences that use a rule: the index names groups, and their derivations tell. */
#include "store/codec.h"
#include "store/tallies/runs.h"
#include "store/tallies/tallies.h"

static const char USERS[] = {
#include "src/store/tallies/users.sql.inc"
};

/* A packed number begins where another has ended. */
static bool holds_number(const char *packed, size_t size, const text_buffer *number)
{
    const char *end = packed + size;
    for (const char *at = packed; (at = memmem(at, (size_t)(end - at), number->at, number->count));
         at++)
        if (at == packed || !(at[-1] & 0x80))
            return true;
    return false;
}

static bool holds_word(const char *text, const char *word)
{
    size_t size = strlen(word);
    for (const char *at = text; size && (at = strstr(at, word)); at++)
        if ((at == text || at[-1] == ' ') && (!at[size] || at[size] == ' '))
            return true;
    return false;
}

/* A derivation leaves out a rule for one word, so that is known by the word. */
typedef struct {
    text_buffer packed;
    const char *word; /* NULL for any other rule */
} wanted_rule;

static void search_group(region *memory, sql_query *row, uint32_t group, const wanted_rule *used,
                         size_t *limit, id_list *found)
{
    int64_t first = (int64_t)group * SENTENCES_PER_GROUP;
    sql_bind(row, sql_int(first), sql_int(first + SENTENCES_PER_GROUP - 1),
             sql_int(used->word != NULL));
    while (*limit && sql_next(row)) {
        size_t size = 0;
        const char *packed = used->word ? sql_get_text(row, 1) : sql_get_blob(row, 1, &size);
        if (used->word ? holds_word(packed, used->word)
                       : holds_number(packed, size, &used->packed)) {
            vec_push(memory, found, (uint32_t)sql_get_below(row, 0, STORED_ID_BOUND));
            --*limit;
        }
    }
}

void tallies_users(gs_store *store, region *memory, uint32_t stored_rule, size_t limit,
                   id_list *found)
{
    region *scratch = region_child(memory);
    sql_query *word = sql_bind(sql_prepare(store, scratch, USERS, "word"), sql_int(stored_rule));
    wanted_rule used = {.word = sql_next(word) ? sql_get_text(word, 0) : NULL};
    pack_number(scratch, &used.packed, stored_rule);
    sql_query *row = sql_bind(sql_prepare(store, scratch, USERS, "rows"), sql_int(stored_rule));
    sql_query *derivations = sql_prepare(store, scratch, USERS, "derivations");
    table *searched = table_new(scratch);
    for (tally listed = {0}; limit && sql_next(row); listed.count = 0) {
        runs_unpack(store, scratch, TALLY_USERS, row, &listed);
        for (size_t i = listed.count; limit && i-- > 0;)
            if (listed.at[i].subject == stored_rule && !(*table_at(searched, listed.at[i].item))++)
                search_group(memory, derivations, listed.at[i].item, &used, &limit, found);
    }
    region_close(scratch);
}
