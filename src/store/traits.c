#include "store/traits.h"

#include "store/codec.h"

static const char TRAITS[] = {
#include "src/store/traits.sql.inc"
};

enum { OPEN, SPELLING_ORDER, HELPER, KIND, CATEGORY, PATTERN };

/* The pattern is valid until the query's next use. */
static type_traits stored_traits(sql_query *row, uint32_t type, int64_t version)
{
    if (!sql_next(sql_bind(row, sql_int(type), sql_int(version))))
        return (type_traits){0};
    return (type_traits){.open = (uint8_t)sql_get_below(row, OPEN, OPEN_TO_ANY + 1),
                         .order = (uint8_t)sql_get_below(row, SPELLING_ORDER, UINT8_MAX),
                         .helper = sql_get_below(row, HELPER, 2),
                         .kind = sql_get_below(row, KIND, 2),
                         .category = (uint32_t)sql_get_below(row, CATEGORY, STORED_ID_BOUND),
                         .pattern =
                             sql_is_null(row, PATTERN) ? NULL : sql_get_unicode(row, PATTERN)};
}

void traits_read(reader *in, symbol_id type)
{
    grammar *g = in->model->grammar;
    if (!in->traits)
        in->traits = sql_prepare(in->store, in->memory, TRAITS, "at_version");
    grammar_set_traits(g, type, stored_traits(in->traits, g->symbols.at[type].origin, in->version));
    sql_scalar(in->traits, 0); /* ends the statement, which would keep the file locked */
}

void traits_commit(gs_store *store, region *memory, const grammar *g, int64_t version)
{
    sql_query *row = sql_prepare(store, memory, TRAITS, "at_version");
    sql_query *retire = sql_prepare(store, memory, TRAITS, "retire");
    sql_query *add = sql_prepare(store, memory, TRAITS, "add");
    for_each (s, &g->symbols) {
        if (s->is_word || !s->counts.rules)
            continue;
        const type_traits *now = &s->traits, before = stored_traits(row, s->origin, version);
        if (traits_equal(now, &before))
            continue;
        sql_run(retire, sql_int(s->origin), sql_int(version));
        if (!traits_equal(now, &(type_traits){0}))
            sql_run(add, sql_int(s->origin), sql_int(version), sql_int(now->open),
                    sql_int(now->order), sql_int(now->helper), sql_int(now->kind),
                    sql_int(now->category), sql_text(now->pattern));
    }
}
