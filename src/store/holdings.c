#include "store/holdings.h"

#include "store/sql.h"

static const char HOLDINGS[] = {
#include "src/store/holdings.sql.inc"
};

/* Walks a set a reading at a time. */
typedef struct {
    gs_store *store;
    region *memory;
    sql_query *reading_of, *rows, *drop, *add;
    arrival_set rest;
    /* The reading in hand. */
    int64_t reading, batch;
    arrival_set runs;
    holding_list holdings;
} reading_walk;

static sql_query *prepare(gs_store *store, region *memory, const char *name)
{
    return sql_prepare(store, memory, HOLDINGS, name);
}

static reading_walk walk_begin(gs_store *store, region *memory, const arrival_set *set,
                               const char *rows)
{
    region *own = region_child(memory);
    return (reading_walk){store,
                          own,
                          prepare(store, own, "reading_of"),
                          prepare(store, own, rows),
                          prepare(store, own, "drop"),
                          prepare(store, own, "add"),
                          .rest = *set};
}

static bool walk_on(reading_walk *walk)
{
    if (!walk->rest.count)
        return false;
    if (!sql_next(sql_bind(walk->reading_of, sql_int(walk->rest.at->first))))
        store_damaged(walk->store, walk->memory, "an arrival is missing");
    walk->reading = sql_get_int(walk->reading_of, 0);
    walk->batch = sql_get_int(walk->reading_of, 2);
    walk->runs = (arrival_set){walk->rest.at, 1, 0};
    while (walk->runs.count < walk->rest.count &&
           walk->rest.at[walk->runs.count].first <= sql_get_int(walk->reading_of, 1))
        walk->runs.count++;
    walk->rest.at += walk->runs.count;
    walk->rest.count -= walk->runs.count;
    walk->holdings.count = 0;
    for (sql_query *row = sql_bind(walk->rows, sql_int(walk->reading)); sql_next(row);)
        vec_push(walk->memory, &walk->holdings,
                 (holding){{sql_get_below(row, 0, INT64_MAX), sql_get_below(row, 1, INT64_MAX)},
                           sql_get_int(row, 2),
                           sql_is_null(row, 3) ? INT64_MAX : sql_get_int(row, 3)});
    return true;
}

static void add_holding(const reading_walk *walk, arrival_run part, int64_t from, int64_t to)
{
    sql_run(walk->add, sql_int(walk->reading), sql_int(walk->batch), sql_int(part.first),
            sql_int(part.last), sql_int(from), to == INT64_MAX ? sql_null() : sql_int(to));
}

/* Each row that has arrivals of the set stands as it is before `version`, and lacks them after. */
static void cut_holdings(reading_walk walk, int64_t version)
{
    while (walk_on(&walk))
        for_each (row, &walk.holdings) {
            const arrival_set whole = {&row->arrivals, 1, 0};
            arrival_set left = set_without(walk.memory, &whole, &walk.runs);
            if (set_size(&left) < set_size(&whole)) {
                sql_run(walk.drop, sql_int(walk.reading), sql_int(row->arrivals.first),
                        sql_int(row->from_version));
                if (row->from_version < version)
                    add_holding(&walk, row->arrivals, row->from_version, version);
                for_each (part, &left)
                    add_holding(&walk, *part, MAX(row->from_version, version), row->to_version);
            }
            vec_free(&left);
        }
    region_close(walk.memory);
}

void holdings_release(gs_store *store, region *memory, const arrival_set *going, int64_t version)
{
    cut_holdings(walk_begin(store, memory, going, "held_rows"), version);
}

void holdings_erase(gs_store *store, region *memory, const arrival_set *going)
{
    cut_holdings(walk_begin(store, memory, going, "all_rows"), 0);
}

void holdings_restore(gs_store *store, region *memory, int64_t earlier, int64_t version)
{
    sql_run(prepare(store, memory, "release_later"), sql_int(earlier), sql_int(version));
    sql_run(prepare(store, memory, "hold_earlier"), sql_int(earlier), sql_int(version));
}

holding_list holdings_of(gs_store *store, region *memory, const arrival_set *set)
{
    holding_list found = {0};
    reading_walk walk = walk_begin(store, memory, set, "all_rows");
    while (walk_on(&walk))
        for_each (row, &walk.holdings)
            for_each (run, &walk.runs) {
                arrival_run shared = {MAX(run->first, row->arrivals.first),
                                      MIN(run->last, row->arrivals.last)};
                if (shared.first <= shared.last)
                    vec_push(memory, &found, (holding){shared, row->from_version, row->to_version});
            }
    region_close(walk.memory);
    return found;
}

table *set_sentences(arrival_reader *in, region *memory, const arrival_set *set)
{
    table *counts = table_new(memory);
    int64_t id;
    uint32_t stored;
    for_each (run, set)
        for (arrivals_between(in, run->first, run->last); arrivals_next(in, &id, &stored);)
            ++*table_at(counts, stored);
    return counts;
}
