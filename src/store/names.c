#include "store/names.h"

#include "store/sql.h"

static const char NAMES[] = {
#include "src/store/names.sql.inc"
};

static sql_query *holder_of(gs_store *store, region *memory, const char *name)
{
    return sql_bind(sql_prepare(store, memory, NAMES, "holder"), sql_text(name));
}

uint32_t name_holder(gs_store *store, region *memory, const char *name)
{
    region *scratch = region_child(memory);
    uint32_t holder = (uint32_t)sql_scalar(holder_of(store, scratch, name), ID_NONE);
    region_close(scratch);
    return holder;
}

void name_give(gs_store *store, region *memory, uint32_t type, const char *name)
{
    region *scratch = region_child(memory);
    sql_run(sql_prepare(store, scratch, NAMES, "release"), sql_text(name));
    sql_run(sql_prepare(store, scratch, NAMES, "set"), sql_int(type), sql_text(name));
    region_close(scratch);
}

static void require_free(gs_store *store, region *memory, uint32_t type, const char *name)
{
    sql_query *holder = holder_of(store, memory, name);
    if (sql_next(holder) && sql_get_int(holder, 0) != type && sql_get_int(holder, 1))
        region_fail(memory, GS_USAGE,
                    "%s is already named '%s'; choose another name, or rename that type first",
                    sql_get_text(holder, 2), name);
}

void name_assign(gs_store *store, region *memory, uint32_t type, const char *name)
{
    if (name)
        require_free(store, memory, type, name);
    name_give(store, memory, type, name);
}

/* Gives the type the name that the query finds, if it finds one. */
static bool give_found(gs_store *store, region *scratch, sql_query *query, uint32_t type)
{
    bool found = sql_next(query);
    if (found)
        name_give(store, scratch, type, sql_copy_text(query, 0, scratch));
    region_close(scratch);
    return found;
}

bool name_carry(gs_store *store, region *memory, uint32_t source, uint32_t heir)
{
    region *scratch = region_child(memory);
    sql_query *name = sql_prepare(store, scratch, NAMES, "carried");
    return give_found(store, scratch, sql_bind(name, sql_int(source), sql_int(heir)), heir);
}

void name_carry_again(gs_store *store, region *memory, uint32_t source)
{
    sql_query *heir = sql_bind(sql_prepare(store, memory, NAMES, "last_heir"), sql_int(source));
    name_carry(store, memory, source, (uint32_t)sql_scalar(heir, ID_NONE));
}

void name_reclaim(gs_store *store, region *memory, uint32_t type)
{
    region *scratch = region_child(memory);
    sql_query *name = sql_prepare(store, scratch, NAMES, "handed_on");
    give_found(store, scratch, sql_bind(name, sql_int(type)), type);
}
