#include "store/arrivals.h"

#include "base/json.h"
#include "store/codec.h"
#include "store/sql.h"
#include "store/store.h"

static const char ARRIVALS[] = {
#include "src/store/arrivals.sql.inc"
};

struct arrival_reader {
    gs_store *store;
    region *memory;
    int64_t version;
    sql_query *between, *of_sentence, *whole, *is_held,
        *candidates; /* each prepared at its first use */
    sql_query *walk;
};

static sql_query *prepared(arrival_reader *in, sql_query **slot, const char *name)
{
    if (!*slot)
        *slot = sql_prepare(in->store, in->memory, ARRIVALS, name);
    return *slot;
}

static sql_query *prepared_walk(arrival_reader *in, sql_query **slot, const char *name)
{
    if (!*slot && store_next_cut(in->store, in->memory, in->version))
        name = region_format(in->memory, "%s_as_cut", name);
    return prepared(in, slot, name);
}

int64_t arrivals_version(const arrival_reader *in)
{
    return in->version;
}

arrival_reader *arrivals_open(gs_store *store, region *memory, int64_t version)
{
    arrival_reader *in = NEW(memory, arrival_reader, 1);
    *in = (arrival_reader){.store = store, .memory = memory, .version = version};
    return in;
}

void arrivals_between(arrival_reader *in, int64_t first, int64_t last)
{
    in->walk = sql_bind(prepared_walk(in, &in->between, "between"), sql_int(in->version),
                        sql_int(first), sql_int(last));
}

void arrivals_of_sentence(arrival_reader *in, uint32_t stored)
{
    in->walk = sql_bind(prepared_walk(in, &in->of_sentence, "of_sentence"), sql_int(in->version),
                        sql_int(stored), sql_int(0));
}

bool arrivals_next(arrival_reader *in, int64_t *id, uint32_t *stored)
{
    if (!sql_next(in->walk))
        return false;
    *id = sql_get_int(in->walk, 0);
    *stored = (uint32_t)sql_get_below(in->walk, 1, STORED_ID_BOUND);
    return true;
}

static const char *optional_text(sql_query *row, int column)
{
    return sql_is_null(row, column) ? NULL : sql_get_unicode(row, column);
}

stored_arrival arrivals_get(arrival_reader *in, int64_t id)
{
    enum { BATCH, LINE, SENTENCE, TIME, SOURCE, DATE, METADATA, RAW };
    sql_query *row = sql_bind(prepared(in, &in->whole, "whole"), sql_int(in->version), sql_int(id));
    if (!sql_next(row))
        store_damaged(in->store, in->memory, "an arrival is missing");
    return (stored_arrival){.id = id,
                            .batch = sql_get_int(row, BATCH),
                            .line = sql_get_int(row, LINE),
                            .sentence = (uint32_t)sql_get_below(row, SENTENCE, STORED_ID_BOUND),
                            .time = sql_is_null(row, TIME) ? NO_TIME : sql_get_int(row, TIME),
                            .source = sql_get_unicode(row, SOURCE),
                            .date = optional_text(row, DATE),
                            .metadata = optional_text(row, METADATA),
                            .raw = sql_get_unicode(row, RAW)};
}

static int64_t first_held_from(arrival_reader *in, uint32_t stored, int64_t first)
{
    sql_query *row = prepared_walk(in, &in->candidates, "of_sentence");
    sql_query *is_held = prepared(in, &in->is_held, "is_held");
    sql_value version = sql_int(in->version);
    for (sql_bind(row, version, sql_int(stored), sql_int(first)); sql_next(row);)
        if (sql_scalar(sql_bind(is_held, version, sql_int(sql_get_int(row, 0))), false))
            return sql_get_int(row, 0);
    return 0;
}

int64_t arrivals_first_held(arrival_reader *in, uint32_t stored)
{
    return first_held_from(in, stored, 0);
}

void arrivals_quote(arrival_reader *in, uint32_t stored, json_t *example)
{
    sql_query *start = sql_prepare(in->store, in->memory, ARRIVALS, "start_of_batch");
    int64_t id = first_held_from(in, stored, sql_scalar(sql_bind(start, sql_int(in->version)), 0));
    if (!id)
        return;
    stored_arrival first = arrivals_get(in, id);
    json_put(in->memory, example, "text", json_string(first.raw));
    json_put(in->memory, example, "source", json_string(first.source));
    json_put(in->memory, example, "line", json_integer(first.line));
    json_put(in->memory, example, "version", json_integer(first.batch));
}
