#include "store/tallies/runs.h"

#include "store/sql.h"

static const char RUNS[] = {
#include "src/store/tallies/runs.sql.inc"
};

/* This many runs of a like size become one. A run of LARGE_RUN tokens is never merged, which bounds
 * what one commit rewrites, whatever the size of the store. */
enum { RUNS_PER_MERGE = 16, LARGE_RUN = 2048 };
enum { TINY_RUN = LARGE_RUN / RUNS_PER_MERGE / RUNS_PER_MERGE };

static int64_t next_run(gs_store *store, region *memory)
{
    return sql_scalar(sql_prepare(store, memory, RUNS, "next_run"), 1);
}

static void write_counts(sql_rows *out, int64_t id, const tally *counts)
{
    for_each (row, &counts->rows)
        sql_add(out, sql_int(id), sql_int(key_first(row->key)), sql_int(key_second(row->key)),
                sql_int(row->value));
    sql_flush(out);
}

static sql_value packed_value(const tally *packed, const table_entry *row)
{
    int64_t start = row == packed->rows.at ? 0 : row[-1].value;
    return sql_blob(packed->packed.at + start, (size_t)(row->value - start));
}

static void write_phrases(sql_rows *out, int64_t id, const tally *phrases)
{
    for_each (row, &phrases->rows) {
        sql_value json = packed_value(phrases, row);
        sql_add(out, sql_int(id), sql_int(key_first(row->key)), sql_int(key_second(row->key)),
                sql_chars(json.bytes, json.size));
    }
    sql_flush(out);
}

static void write_users(sql_rows *out, int64_t id, const tally *users)
{
    for_each (row, &users->rows)
        sql_add(out, sql_int(id), sql_int((int64_t)row->key), packed_value(users, row));
    sql_flush(out);
}

void runs_append(gs_store *store, region *memory, const run *added)
{
    region *scratch = region_child(memory);
    int64_t id = next_run(store, scratch);
    sql_run(sql_prepare(store, scratch, RUNS, "add_run"), sql_int(id), sql_int(added->tokens),
            sql_int(added->sentences));
    write_counts(sql_prepare_rows(store, scratch, RUNS, "add_word_bigram"), id,
                 &added->rows.word_bigrams);
    write_counts(sql_prepare_rows(store, scratch, RUNS, "add_word_member"), id,
                 &added->rows.word_members);
    write_phrases(sql_prepare_rows(store, scratch, RUNS, "add_phrase_member"), id,
                  &added->rows.phrase_members);
    write_users(sql_prepare_rows(store, scratch, RUNS, "add_rule_user"), id,
                &added->rows.rule_users);
    region_close(scratch);
}

/* Replaces the runs from `first` on by a new one, a table at a time. */
static void merge_from(gs_store *store, region *memory, int64_t first)
{
    static const char *const tables[] = {"word_bigram", "word_member", "phrase_member", "rule_user",
                                         "run"};
    int64_t merged = next_run(store, memory);
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        const char *merge = region_format(memory, "merge_%s", tables[i]);
        const char *drop = region_format(memory, "drop_%s", tables[i]);
        sql_run(sql_prepare(store, memory, RUNS, merge), sql_int(first), sql_int(merged));
        sql_run(sql_prepare(store, memory, RUNS, drop), sql_int(first), sql_int(merged));
    }
}

void runs_merge(gs_store *store, region *memory)
{
    sql_query *crowd = sql_prepare(store, memory, RUNS, "first_of_crowd");
    for (int64_t bound = TINY_RUN; bound <= LARGE_RUN; bound *= RUNS_PER_MERGE) {
        int64_t first = sql_scalar(sql_bind(crowd, sql_int(bound), sql_int(RUNS_PER_MERGE)), 0);
        if (first)
            merge_from(store, memory, first);
    }
}

void runs_clear(gs_store *store, region *memory)
{
    sql_script(store, memory, sql_named(memory, RUNS, "clear"));
}

int64_t runs_sentences(gs_store *store, region *memory)
{
    return sql_scalar(sql_prepare(store, memory, RUNS, "sentences"), 0);
}
