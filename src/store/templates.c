#include "store/templates.h"

#include "base/json.h"
#include "base/table.h"
#include "store/codec.h"
#include "store/sql.h"
#include "store/store.h"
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

struct template_counter {
    size_t count;
    table *indexes; /* from a sentence's stored id to its template's index */
    sql_query *arrivals;
    int64_t version;
};

template_counter *template_counter_new(gs_store *store, region *memory, int64_t version,
                                       const template_list *all)
{
    template_counter *counter = NEW(memory, template_counter, 1);
    *counter = (template_counter){
        all->count, table_new(memory),
        sql_prepare(store, memory, TEMPLATES,
                    store_next_cut(store, memory, version) ? "arrivals_as_cut" : "arrivals"),
        version};
    sql_query *row = sql_prepare(store, memory, TEMPLATES, "fillings_of_version");
    for (sql_bind(row, sql_int(version)); sql_next(row);) {
        const stored_template *found = template_of_rule(all, (uint32_t)sql_get_int(row, 1));
        if (found)
            *table_at(counter->indexes, (uint64_t)sql_get_int(row, 0)) = found - all->at;
    }
    return counter;
}

static void count_use(template_use *use, int64_t id, int64_t time)
{
    if (!use->count++)
        use->first_arrival = id;
    if (time != NO_TIME && (use->first_time == NO_TIME || time < use->first_time))
        use->first_time = time;
    use->last_time = MAX(use->last_time, time);
}

template_use *templates_count(const template_counter *counter, region *memory,
                              const arrival_set *among)
{
    template_use *uses = NEW(memory, template_use, counter->count);
    for (size_t i = 0; i < counter->count; i++)
        uses[i].first_time = uses[i].last_time = NO_TIME;
    sql_query *row = counter->arrivals;
    for_each (run, among)
        for (sql_bind(row, sql_int(counter->version), sql_int(run->first), sql_int(run->last));
             sql_next(row);) {
            int64_t index = table_get(counter->indexes, (uint64_t)sql_get_int(row, 1), -1);
            if (index >= 0)
                count_use(&uses[index], sql_get_int(row, 0),
                          sql_is_null(row, 2) ? NO_TIME : sql_get_int(row, 2));
        }
    return uses;
}

arrival_ids templates_examples(gs_store *store, region *memory, int64_t version, int64_t spread)
{
    region *scratch = region_child(memory);
    arrival_set held = set_pick(store, scratch, version, NULL);
    int64_t stride = spread ? set_size(&held) / spread + 1 : INT64_MAX, passed = 0;
    table *seen = table_new(scratch);
    arrival_ids ids = {0};
    sql_query *row = sql_prepare(store, scratch, TEMPLATES, "spacings");
    for_each (run, &held)
        for (sql_bind(row, sql_int(run->first), sql_int(run->last)); sql_next(row);) {
            bool is_new =
                sql_is_null(row, 1) || !(*table_at(seen, (uint64_t)sql_get_int(row, 1)))++;
            if (++passed % stride == 0 || is_new)
                vec_push(memory, &ids, sql_get_int(row, 0));
        }
    region_close(scratch);
    return ids;
}
