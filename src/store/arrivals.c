#include "store/arrivals.h"

#include "base/json.h"
#include "store/codec.h"
#include "store/sql.h"

static const char ARRIVALS[] = {
#include "src/store/arrivals.sql.inc"
};

struct arrival_reader {
    gs_store *store;
    region *memory;
    int64_t version;
    sql_query *between, *of_sentence, *whole, *first_held; /* each prepared at its first use */
    sql_query *walk;
};

static sql_query *prepared(arrival_reader *in, sql_query **slot, const char *name)
{
    if (!*slot)
        *slot = sql_prepare(in->store, in->memory, ARRIVALS, name);
    return *slot;
}

arrival_reader *arrivals_open(gs_store *store, region *memory, int64_t version)
{
    arrival_reader *in = NEW(memory, arrival_reader, 1);
    *in = (arrival_reader){.store = store, .memory = memory, .version = version};
    return in;
}

void arrivals_between(arrival_reader *in, int64_t first, int64_t last)
{
    in->walk = sql_bind(prepared(in, &in->between, "between"), sql_int(first), sql_int(last));
}

void arrivals_of_sentence(arrival_reader *in, uint32_t stored)
{
    in->walk = sql_bind(prepared(in, &in->of_sentence, "of_sentence"), sql_int(stored));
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
    sql_query *row = sql_bind(prepared(in, &in->whole, "whole"), sql_int(id));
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

int64_t arrivals_first_held(arrival_reader *in, uint32_t stored)
{
    sql_query *row = prepared(in, &in->first_held, "first_held");
    return sql_scalar(sql_bind(row, sql_int(in->version), sql_int(stored)), 0);
}

void arrivals_quote(arrival_reader *in, uint32_t stored, json_t *example)
{
    int64_t id = arrivals_first_held(in, stored);
    if (!id)
        return;
    stored_arrival first = arrivals_get(in, id);
    json_put(in->memory, example, "text", json_string(first.raw));
    json_put(in->memory, example, "source", json_string(first.source));
    json_put(in->memory, example, "line", json_integer(first.line));
    json_put(in->memory, example, "version", json_integer(first.batch));
}
