#include "store/traits.h"

static const char TRAITS[] = {
#include "src/store/traits.sql.inc"
};

void traits_commit(const reader *in, region *memory, int64_t version)
{
    gs_store *store = in->store;
    const grammar *g = in->model->grammar;
    sql_query *retire = sql_prepare(store, memory, TRAITS, "retire");
    sql_query *add = sql_prepare(store, memory, TRAITS, "add");
    for_each (s, &g->symbols) {
        if (s->is_word || !s->counts.rules)
            continue;
        size_t id = (size_t)(s - g->symbols.at);
        const type_traits *now = &s->traits;
        type_traits before = id < in->entries.count ? in->entries.at[id].traits : (type_traits){0};
        if (traits_equal(now, &before))
            continue;
        sql_run(retire, sql_int(s->origin), sql_int(version));
        if (!traits_equal(now, &(type_traits){0}))
            sql_run(add, sql_int(s->origin), sql_int(version), sql_int(now->open),
                    sql_int(now->order), sql_int(now->helper), sql_int(now->kind),
                    sql_int(now->category), sql_text(now->pattern));
    }
}
