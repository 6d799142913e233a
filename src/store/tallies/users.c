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

static void search_group(region *memory, sql_query *row, uint32_t group, const text_buffer *used,
                         size_t *limit, id_list *found)
{
    int64_t first = (int64_t)group * SENTENCES_PER_GROUP;
    sql_bind(row, sql_int(first), sql_int(first + SENTENCES_PER_GROUP - 1));
    while (*limit && sql_next(row)) {
        size_t size;
        const char *packed = sql_get_blob(row, 1, &size);
        if (holds_number(packed, size, used)) {
            vec_push(memory, found, (uint32_t)sql_get_below(row, 0, STORED_ID_BOUND));
            --*limit;
        }
    }
}

void tallies_users(gs_store *store, region *memory, uint32_t stored_rule, size_t limit,
                   id_list *found)
{
    region *scratch = region_child(memory);
    text_buffer used = {0};
    pack_number(scratch, &used, stored_rule);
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
