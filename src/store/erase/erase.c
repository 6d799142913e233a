#include "store/erase/erase.h"

#include "base/json.h"
#include "store/history.h"
#include "store/holdings.h"
#include "store/records.h"

static const char ERASE[] = {
#include "src/store/erase/erase.sql.inc"
};

static int64_t rows_changed(gs_store *store, region *memory, const char *statement,
                            const char *text)
{
    int64_t rows = 0;
    sql_query *row = sql_bind(sql_prepare_text(store, memory, statement), sql_text(text));
    while (sql_next(row))
        rows++;
    return rows;
}

static int64_t erase_labels(gs_store *store, region *memory, const char *text)
{
    static const char *const WITH_METADATA[] = {"reading", "arrival"};
    int64_t labels = 0;
    const char *statement = sql_named(memory, ERASE, "labels");
    while ((statement = strstr(statement + 1, "UPDATE")))
        labels += rows_changed(store, memory, statement, text);
    const char *change = sql_named(memory, ERASE, "metadata");
    for (size_t i = 0; i < COUNT_OF(WITH_METADATA); i++)
        labels += rows_changed(
            store, memory, region_format(memory, "UPDATE %s %s", WITH_METADATA[i], change), text);
    return labels;
}

erasure erasure_begin(gs_store *store, region *memory, const arrival_set *arrivals,
                      const char *text)
{
    sql_script(store, memory, sql_named(memory, ERASE, "secure"));
    erasure plan = {store, *arrivals, text,
                    .rules = find_telltale_rules(store, memory, arrivals, text)};
    plan.corrections = erase_corrections(&plan, memory);
    plan.labels = text ? erase_labels(store, memory, text) : 0;
    return plan;
}

void erasure_finish(const erasure *plan, region *memory)
{
    gs_store *store = plan->store;
    rewrite_history(plan, memory);
    holdings_erase(store, memory, &plan->arrivals);
    history_prune(store, memory, store_oldest_version(store, memory));
    erase_loose_pins(plan, memory);
    sql_run(sql_prepare(store, memory, ERASE, "record"), sql_int(set_size(&plan->arrivals)),
            sql_int((int64_t)table_count(plan->rules)), sql_int(plan->corrections),
            sql_int(plan->labels));
}

void store_find_text(gs_store *store, region *memory, const char *text, json_t *places)
{
    region *scratch = region_child(memory);
    for (sql_query *row = sql_prepare(store, scratch, ERASE, "searches"); sql_next(row);) {
        sql_query *search = sql_prepare_text(store, scratch, sql_get_text(row, 1));
        if (sql_scalar(sql_bind(search, sql_text(text)), false))
            json_add(memory, places, json_string(sql_get_unicode(row, 0)));
    }
    region_close(scratch);
}
