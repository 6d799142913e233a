#include "store/catalog.h"

#include <inttypes.h>
#include <math.h>

#include "base/json.h"
#include "store/arrivals.h"
#include "store/codec.h"
#include "store/handle.h"
#include "store/sql.h"

static const char CATALOG[] = {
#include "src/store/catalog.sql.inc"
};

typedef struct {
    int64_t oldest, newest;
} version_range;

static sql_query *prepare(gs_store *store, region *memory, const char *name)
{
    return sql_prepare(store, memory, CATALOG, name);
}

static version_range version_bounds(gs_store *store, region *memory)
{
    region *scratch = region_child(memory);
    sql_query *bounds = prepare(store, scratch, "bounds");
    sql_next(bounds);
    version_range range = {sql_get_below(bounds, 0, STORED_ID_BOUND),
                           sql_get_below(bounds, 1, STORED_ID_BOUND)};
    region_close(scratch);
    return range;
}

int64_t store_newest_version(gs_store *store, region *memory)
{
    return version_bounds(store, memory).newest;
}

static int64_t version_by_tag(gs_store *store, region *memory, const char *tag)
{
    return sql_scalar(sql_bind(prepare(store, memory, "version_by_tag"), sql_text(tag)), 0);
}

bool store_has_tag(gs_store *store, region *memory, const char *tag)
{
    return version_by_tag(store, memory, tag) != 0;
}

int64_t store_version(gs_store *store, region *memory, const char *version)
{
    version_range range = version_bounds(store, memory);
    if (!range.newest)
        store_damaged(store, memory, "it has no versions");
    if (!version)
        return range.newest;
    int64_t number = is_all_digits(version) ? strtoll(version, NULL, 10)
                                            : version_by_tag(store, memory, version);
    if (number > 0 && number < range.oldest)
        region_fail(memory, GS_NOT_FOUND, "%s: version %s was pruned; the oldest is now %" PRId64,
                    store->name, version, range.oldest);
    if (number < 1 || number > range.newest)
        region_fail(memory, GS_NOT_FOUND,
                    "%s: there is no version '%s'; give a number from %" PRId64 " to %" PRId64
                    ", or a tag that `gramstore log` lists",
                    store->name, version, range.oldest, range.newest);
    return number;
}

uint32_t store_type(gs_store *store, region *memory, const char *type)
{
    int64_t id = sql_scalar(sql_bind(prepare(store, memory, "type"), sql_text(type)), -1);
    if (id < 0 || id >= STORED_ID_BOUND)
        region_fail(memory, GS_NOT_FOUND, "%s: there is no type '%s'; `gramstore types` lists them",
                    store->name, type ? type : "");
    return (uint32_t)id;
}

static sql_query *setting_row(gs_store *store, region *memory)
{
    sql_query *setting = prepare(store, memory, "setting");
    if (!sql_next(setting))
        store_damaged(store, memory, "its settings are missing");
    return setting;
}

static token_settings read_token_settings(region *memory, sql_query *row, sql_query *mask)
{
    VEC(const char *) masks = {0};
    while (sql_next(mask))
        vec_push(memory, &masks, sql_copy_text(mask, 0, memory));
    return (token_settings){sql_copy_text(row, 0, memory), sql_get_int(row, 1) != 0, masks.at,
                            masks.count,
                            sql_is_null(row, 3) ? NULL : sql_copy_text(row, 3, memory)};
}

token_settings store_token_settings(gs_store *store, region *memory)
{
    region *scratch = region_child(memory);
    token_settings settings =
        read_token_settings(memory, setting_row(store, scratch), prepare(store, scratch, "masks"));
    region_close(scratch);
    return settings;
}

int64_t store_next_cut(gs_store *store, region *memory, int64_t version)
{
    region *scratch = region_child(memory);
    int64_t next = sql_scalar(sql_bind(prepare(store, scratch, "next_cut"), sql_int(version)), 0);
    region_close(scratch);
    return next;
}

token_settings store_token_settings_at(gs_store *store, region *memory, int64_t version)
{
    sql_value next = sql_int(store_next_cut(store, memory, version));
    if (!next.integer)
        return store_token_settings(store, memory);
    region *scratch = region_child(memory);
    sql_query *row = sql_bind(prepare(store, scratch, "past_setting"), next);
    sql_next(row);
    token_settings settings =
        read_token_settings(memory, row, sql_bind(prepare(store, scratch, "past_masks"), next));
    region_close(scratch);
    return settings;
}

unsigned store_pair_length(gs_store *store, region *memory)
{
    region *scratch = region_child(memory);
    int64_t length = sql_get_below(setting_row(store, scratch), 2, (int64_t)UINT32_MAX + 1);
    region_close(scratch);
    return (unsigned)length;
}

void store_keep_settings(gs_store *store, region *memory, const token_settings *tokens,
                         unsigned pair_length)
{
    sql_run(prepare(store, memory, "add_setting"), sql_text(tokens->tokens),
            sql_int(tokens->lowercase), sql_int(pair_length), sql_text(icu_release(memory)));
    for (size_t i = 0; i < tokens->mask_count; i++)
        sql_run(prepare(store, memory, "add_mask"), sql_text(tokens->masks[i]));
}

void store_keep_log_layouts(gs_store *store, region *memory, const char *layouts)
{
    sql_run(prepare(store, memory, "set_log_layouts"), sql_text(layouts));
}

static sql_query *version_row(gs_store *store, region *memory, const char *name, int64_t version)
{
    sql_query *row = sql_bind(prepare(store, memory, name), sql_int(version));
    if (!sql_next(row))
        store_damaged(store, memory, "a version is missing");
    return row;
}

version_totals store_totals(gs_store *store, region *memory, int64_t version)
{
    version_totals totals = {.version = version};
    if (!version)
        return totals;
    region *scratch = region_child(memory);
    sql_query *row = version_row(store, scratch, "totals", version);
    int64_t *const counts[] = {
        &totals.sentences, &totals.tokens, &totals.distinct_sentences, &totals.distinct_tokens,
        &totals.words,     &totals.types,  &totals.grammar.rules,      &totals.grammar.mentions};
    int column = 0;
    for (; column < (int)COUNT_OF(counts); column++)
        *counts[column] = sql_get_below(row, column, STORED_COUNT_BOUND);
    totals.adaptive_bits.grammar = sql_get_real(row, column++);
    totals.adaptive_bits.data = sql_get_real(row, column++);
    totals.method = sql_copy_text(row, column, memory);
    if (!isfinite(totals.adaptive_bits.grammar + totals.adaptive_bits.data))
        store_damaged(store, memory, "a version's bits are not a number");
    region_close(scratch);
    return totals;
}

json_t *store_version_summary(gs_store *store, region *memory, int64_t version)
{
    region *scratch = region_child(memory);
    json_t *summary = json_owned(memory, json_object());
    sql_row_to_json(version_row(store, scratch, "summary", version), summary);
    json_t *surprises = json_put(memory, summary, "surprises", json_array());
    sql_query *row = sql_bind(prepare(store, scratch, "surprises"), sql_int(version));
    arrival_reader *arrivals = arrivals_open(store, scratch, version);
    while (sql_next(row)) {
        json_t *example = json_add(memory, surprises, json_object());
        sql_row_to_json(row, example);
        arrivals_quote(arrivals, (uint32_t)sql_get_int(row, 4), example);
    }
    region_close(scratch);
    return summary;
}
