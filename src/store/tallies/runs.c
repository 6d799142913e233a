#include "store/tallies/runs.h"

#include "store/codec.h"
#include "store/tallies/members.h"

static const char RUNS[] = {
#include "src/store/tallies/runs.sql.inc"
};

/* This many runs of a like size become one. A run of LARGE_RUN tokens is never merged, which bounds
 * what one commit rewrites, whatever the size of the store. */
enum { RUNS_PER_MERGE = 4, TINY_RUN = 32, LARGE_RUN = 131072 };

/* The columns of each table, as far as it has them. */
enum { RUN, SUBJECT, PIECE, BYTES, FIRST_SENTENCE, OFFSETS, FIRST_OUTLINE, OUTLINES, COLUMNS };

static const char *const TABLES[TALLY_KINDS] = {"word_bigram", "word_member", "phrase_member",
                                                "rule_user"};

static const char *statement_name(region *memory, const char *verb, tally_kind kind)
{
    return region_format(memory, "%s_%s", verb, TABLES[kind]);
}

static void write_rows(gs_store *store, region *memory, int64_t id, tally_kind kind,
                       const packed_tally *packed)
{
    sql_rows *out = sql_prepare_rows(store, memory, RUNS, statement_name(memory, "add", kind));
    const char *bytes = packed->bytes.at;
    for_each (row, &packed->rows) {
        const sql_value values[COLUMNS] = {sql_int(id),
                                           sql_int(row->subject),
                                           sql_int(row->piece),
                                           sql_blob(bytes, row->size),
                                           sql_int(row->first_sentence),
                                           sql_int(row->offsets),
                                           sql_int(row->first_outline),
                                           sql_int(row->outlines)};
        sql_add_values(out, values, kind == TALLY_PHRASES ? COLUMNS : BYTES + 1);
        bytes += row->size;
    }
    sql_flush(out);
}

void runs_append(gs_store *store, region *memory, const run *added)
{
    region *scratch = region_child(memory);
    int64_t id = sql_scalar(sql_prepare(store, scratch, RUNS, "next_run"), 1);
    sql_run(sql_prepare(store, scratch, RUNS, "add_run"), sql_int(id), sql_int(added->tokens),
            sql_int(added->sentences));
    for (tally_kind kind = 0; kind < TALLY_KINDS; kind++)
        if (added->tallies[kind].rows.count)
            write_rows(store, scratch, id, kind, &added->tallies[kind]);
    region_close(scratch);
}

sql_query *runs_rows(gs_store *store, region *memory, tally_kind kind, int64_t first)
{
    return sql_bind(sql_prepare(store, memory, RUNS, statement_name(memory, "read", kind)),
                    sql_int(first));
}

void runs_unpack(gs_store *store, region *memory, tally_kind kind, sql_query *row, tally *entries)
{
    uint32_t numbers[COLUMNS] = {0};
    for (int column = SUBJECT; column < (kind == TALLY_PHRASES ? COLUMNS : BYTES); column++)
        if (column != BYTES)
            numbers[column] = (uint32_t)sql_get_below(row, column, UINT32_MAX);
    tally_row shape = {numbers[SUBJECT],
                       numbers[PIECE],
                       numbers[FIRST_SENTENCE],
                       numbers[OFFSETS],
                       numbers[FIRST_OUTLINE],
                       numbers[OUTLINES],
                       0};
    const void *bytes = sql_get_blob(row, BYTES, &shape.size);
    if (!tally_unpack(memory, kind, &shape, bytes, entries))
        store_damaged(store, memory, region_format(memory, "a %s is malformed", TABLES[kind]));
}

/* Leaves one of each item that does not cancel out. */
static void add_up(tally *entries)
{
    size_t kept = 0;
    for_each (entry, entries) {
        tally_entry *last = kept ? &entries->at[kept - 1] : NULL;
        if (last && last->subject == entry->subject && last->item == entry->item)
            kept -= (last->frequency += entry->frequency) == 0;
        else
            entries->at[kept++] = *entry;
    }
    entries->count = kept;
}

static packed_tally take_rows(gs_store *store, region *memory, tally_kind kind, int64_t first)
{
    region *scratch = region_child(memory);
    tally entries = {0};
    for (sql_query *row = runs_rows(store, scratch, kind, first); sql_next(row);)
        runs_unpack(store, scratch, kind, row, &entries);
    if (kind == TALLY_PHRASES)
        phrases_add_up(store, scratch, &entries);
    tally_sort(scratch, &entries);
    if (kind != TALLY_PHRASES)
        add_up(&entries);
    sql_run(sql_prepare(store, scratch, RUNS, statement_name(scratch, "drop", kind)),
            sql_int(first));
    packed_tally packed = tally_pack(memory, kind, &entries);
    region_close(scratch);
    return packed;
}

/* `crowd` has the first of the latest runs, and their tokens and sentences. */
static void merge_crowd(gs_store *store, region *memory, sql_query *crowd)
{
    int64_t first = sql_get_int(crowd, 0);
    run merged = {.tokens = sql_get_int(crowd, 1), .sentences = sql_get_int(crowd, 2)};
    sql_finish(crowd);
    for (tally_kind kind = 0; kind < TALLY_KINDS; kind++)
        merged.tallies[kind] = take_rows(store, memory, kind, first);
    sql_run(sql_prepare(store, memory, RUNS, "drop_run"), sql_int(first));
    runs_append(store, memory, &merged);
}

void runs_merge(gs_store *store, region *memory)
{
    sql_query *crowd = sql_prepare(store, memory, RUNS, "crowd");
    for (int64_t bound = TINY_RUN; bound <= LARGE_RUN; bound *= RUNS_PER_MERGE)
        if (sql_next(sql_bind(crowd, sql_int(bound), sql_int(RUNS_PER_MERGE))))
            merge_crowd(store, memory, crowd);
}

void runs_clear(gs_store *store, region *memory)
{
    sql_script(store, memory, sql_named(memory, RUNS, "clear"));
}

int64_t runs_sentences(gs_store *store, region *memory)
{
    return sql_scalar(sql_prepare(store, memory, RUNS, "sentences"), 0);
}
