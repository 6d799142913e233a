#include "store/templates.h"

#include "base/json.h"
#include "base/table.h"
#include "store/codec.h"
#include "store/sql.h"
#include "text/batch.h"

static const char TEMPLATES[] = {
#include "src/store/templates.sql.inc"
};

template_list templates_of_version(gs_store *store, region *memory, int64_t version)
{
    template_list all = {0};
    sql_query *row = sql_prepare(store, memory, TEMPLATES, "of_version");
    for (sql_bind(row, sql_int(version)); sql_next(row);)
        vec_push(memory, &all,
                 (stored_template){(uint32_t)sql_get_below(row, 0, STORED_ID_BOUND),
                                   sql_copy_text(row, 1, memory), sql_copy_text(row, 2, memory)});
    return all;
}

static int by_rule(const void *left, const void *right)
{
    return ORDER(((const stored_template *)left)->rule, ((const stored_template *)right)->rule);
}

const stored_template *template_of_rule(const template_list *all, uint32_t stored)
{
    stored_template key = {.rule = stored};
    return all->count ? bsearch(&key, all->at, all->count, sizeof key, by_rule) : NULL;
}

void template_put_fields(gs_store *store, region *memory, const stored_template *of, json_t *list)
{
    region *scratch = region_child(memory);
    sql_query *row = sql_prepare(store, scratch, TEMPLATES, "fields_of");
    for (sql_bind(row, sql_int(of->rule)); sql_next(row);)
        sql_row_to_json(row, json_add(memory, list, json_object()));
    region_close(scratch);
}

/* From a sentence's stored id to its template's index. */
static table *load_fillings(gs_store *store, region *memory, int64_t version,
                            const template_list *all)
{
    table *indexes = table_new(memory);
    sql_query *row = sql_prepare(store, memory, TEMPLATES, "fillings_of_version");
    for (sql_bind(row, sql_int(version)); sql_next(row);) {
        const stored_template *found = template_of_rule(all, (uint32_t)sql_get_int(row, 1));
        if (found)
            *table_at(indexes, (uint64_t)sql_get_int(row, 0)) = found - all->at;
    }
    return indexes;
}

static void count_use(template_use *use, int64_t id, int64_t time)
{
    if (!use->count++)
        use->first_arrival = id;
    if (time != NO_TIME && (use->first_time == NO_TIME || time < use->first_time))
        use->first_time = time;
    use->last_time = MAX(use->last_time, time);
}

template_use *templates_count(gs_store *store, region *memory, int64_t version,
                              const template_list *all, const arrival_set *among)
{
    template_use *uses = NEW(memory, template_use, all->count);
    for (size_t i = 0; i < all->count; i++)
        uses[i].first_time = uses[i].last_time = NO_TIME;
    region *scratch = region_child(memory);
    const table *indexes = load_fillings(store, scratch, version, all);
    sql_query *row = sql_prepare(store, scratch, TEMPLATES, "arrivals");
    for_each (run, among)
        for (sql_bind(row, sql_int(run->first), sql_int(run->last)); sql_next(row);) {
            int64_t index = table_get(indexes, (uint64_t)sql_get_int(row, 1), -1);
            if (index >= 0)
                count_use(&uses[index], sql_get_int(row, 0),
                          sql_is_null(row, 2) ? NO_TIME : sql_get_int(row, 2));
        }
    region_close(scratch);
    return uses;
}
