/* A correction goes with the text: if it has it, is an erased example, or names an expression that
 * only erased arrivals had. */
#include "store/arrivals.h"
#include "store/erase/erase.h"
#include "store/history.h"

static const char CORRECTIONS[] = {
#include "src/store/erase/corrections.sql.inc"
};

static sql_query *prepare(const erasure *plan, region *memory, const char *name)
{
    return sql_prepare(plan->store, memory, CORRECTIONS, name);
}

static interner *raw_texts(const erasure *plan, region *memory)
{
    interner *texts = interner_new(memory);
    arrival_reader *in =
        arrivals_open(plan->store, memory, store_newest_version(plan->store, memory));
    for_each (run, &plan->arrivals)
        for (int64_t id = run->first; id <= run->last; id++) {
            const char *raw = arrivals_get(in, id).raw;
            interner_add(texts, raw, strlen(raw));
        }
    return texts;
}

static bool was_only_in_erased(const erasure *plan, region *memory, const char *expression)
{
    region *scratch = region_child(memory);
    bool only = history_matching(plan->store, scratch, &plan->arrivals, expression).count;
    if (only) {
        arrival_set all = set_pick(plan->store, scratch, ANY_VERSION, NULL);
        arrival_set kept = set_without(scratch, &all, &plan->arrivals);
        only = !history_matching(plan->store, scratch, &kept, expression).count;
    }
    region_close(scratch);
    return only;
}

int64_t erase_corrections(const erasure *plan, region *memory)
{
    region *scratch = region_child(memory);
    const interner *erased = NULL;
    VEC(int64_t) going = {0};
    for (sql_query *row = prepare(plan, scratch, "expressions"); sql_next(row);) {
        const char *text = sql_get_text(row, 1);
        erased = erased ? erased : raw_texts(plan, scratch);
        bool is_example = sql_get_int(row, 2);
        if ((plan->text && strstr(text, plan->text)) ||
            (is_example ? interner_find(erased, text, strlen(text)) != ID_NONE
                        : was_only_in_erased(plan, scratch, text)))
            vec_push(scratch, &going, sql_get_int(row, 0));
    }
    sql_query *drop = prepare(plan, scratch, "drop_terms");
    for_each (id, &going)
        sql_run(drop, sql_int(*id));
    drop = prepare(plan, scratch, "drop_pins");
    size_t cursor = 0;
    for (const table_entry *telltale; (telltale = table_next(plan->rules, &cursor));)
        sql_run(drop, sql_int((int64_t)telltale->key));
    int64_t count = (int64_t)going.count;
    region_close(scratch);
    return count;
}

void erase_loose_pins(const erasure *plan, region *memory)
{
    sql_finish(prepare(plan, memory, "drop_loose_pins"));
}
