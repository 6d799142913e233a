/* A packed n-gram is LEB128 numbers. The first is four times a step from the n-gram before, plus 2
 * if that is a step of `next` alone, plus 1 if the count is not 1. Otherwise it is a step of
 * `second`, and `third` and `next` follow, `third` as a step if `second` stayed. Last comes any
 * count, doubled, less 1 and negated if it is negative. */
#include "store/ngrams.h"

#include "base/table.h"
#include "store/codec.h"
#include "store/sql.h"
#include "store/store.h"

static const char NGRAMS[] = {
#include "src/store/ngrams.sql.inc"
};

enum {
    RUN_SHIFT = 34,
    /* A run is merged with all later ones when they are this many times its size. So there are few
     * runs, and an n-gram is rewritten only when the corpus has grown severalfold. */
    GROWTH_BETWEEN_MERGES = 3
};
enum { OWN_COUNT = 1, SAME_CONTEXT = 2, FLAG_BITS = 2 };

struct ngram_run {
    region *memory;
    VEC(table_entry) rows; /* in order of key; the value is where its bytes end */
    text_buffer bytes;
};

static uint64_t row_key(gram_family family, gram_symbol last)
{
    return pair_key(family, last);
}

/* ---- Packing ---- */

static char *put_number(char *at, uint64_t number)
{
    for (; number >> 7; number >>= 7)
        *at++ = (char)(number | 0x80);
    *at = (char)number;
    return at + 1;
}

static void pack_row(void *visitor, gram_family family, gram_symbol last, const gram_row *row)
{
    enum { MOST_BYTES = 25 };
    ngram_run *run = visitor;
    vec_reserve(run->memory, &run->bytes, run->bytes.count + MOST_BYTES * row->count);
    char *at = run->bytes.at + run->bytes.count;
    gram before = {0};
    for_each (g, row) {
        bool same = g->second == before.second && g->third == before.third;
        uint64_t step = same ? g->next - before.next : g->second - before.second;
        at = put_number(at, step << FLAG_BITS | same * SAME_CONTEXT | (g->count != 1) * OWN_COUNT);
        if (!same && family == WORD_GRAMS)
            at = put_number(at, step ? g->third : g->third - before.third);
        if (!same)
            at = put_number(at, g->next);
        if (g->count != 1)
            at = put_number(at, (uint64_t)(g->count < 0 ? -2 * g->count - 1 : 2 * g->count));
        before = *g;
    }
    run->bytes.count = (size_t)(at - run->bytes.at);
    vec_push(run->memory, &run->rows,
             (table_entry){row_key(family, last), (int64_t)run->bytes.count});
}

typedef struct {
    const unsigned char *at, *end;
    bool damaged;
} unpacker;

static uint64_t take_number(unpacker *in)
{
    enum { MOST_BITS = 42 };
    uint64_t number = 0;
    for (int shift = 0; in->at < in->end && shift < MOST_BITS; shift += 7) {
        number |= (uint64_t)(*in->at & 0x7f) << shift;
        if (*in->at++ < 0x80)
            return number;
    }
    in->damaged = true;
    return 0;
}

static bool unpack_row(region *memory, gram_family family, const void *bytes, size_t size,
                       gram_row *row)
{
    unpacker in = {bytes, (const unsigned char *)bytes + size, false};
    row->count = 0;
    vec_reserve(memory, row, size);
    for (gram g = {0}; in.at < in.end; row->at[row->count++] = g) {
        uint64_t head = take_number(&in);
        gram_symbol step = (gram_symbol)(head >> FLAG_BITS);
        if (head & SAME_CONTEXT) {
            g.next += step;
        } else {
            g.second += step;
            if (family == WORD_GRAMS)
                g.third = (gram_symbol)take_number(&in) + (step ? 0 : g.third);
            g.next = (gram_symbol)take_number(&in);
        }
        int64_t coded = head & OWN_COUNT ? (int64_t)take_number(&in) : 2;
        g.count = coded & 1 ? -(coded + 1) / 2 : coded / 2;
    }
    return !in.damaged;
}

ngram_run *ngram_run_count(region *memory, const grammar *g, const sentence *sentences,
                           size_t count)
{
    ngram_run *run = NEW(memory, ngram_run, 1);
    run->memory = memory;
    for (gram_family family = 0; family < GRAM_FAMILIES; family++)
        ngrams_count(memory, g, sentences, count, family, pack_row, run);
    return run;
}

/* ---- Reading ---- */

typedef struct {
    gs_store *store;
    region *memory;
    int64_t version;
    sql_query *row, *newest, *word_id, *word_text;
    const ngram_run *recounted; /* NULL while the version is the newest */
    VEC(sql_value) fetched;     /* each row's part of each run, and then a NULL */
    table *first_fetched;       /* by key */
    gram_row sum, part, spare;
    text_buffer text;
} row_reader;

static row_reader row_reader_new(gs_store *store, region *memory)
{
    return (row_reader){store, memory, .row = sql_prepare(store, memory, NGRAMS, "row")};
}

static void add_to_sum(row_reader *in, uint64_t key, const void *bytes, size_t size)
{
    if (!unpack_row(in->memory, key_first(key), bytes, size,
                    in->sum.count ? &in->part : &in->spare))
        store_damaged(in->store, in->memory, "a row of n-grams is cut short");
    if (in->sum.count)
        ngrams_add(in->memory, &in->sum, &in->part, &in->spare);
    gram_row summed = in->spare;
    in->spare = in->sum;
    in->sum = summed;
}

static const gram_row *sum_runs(row_reader *in, uint64_t key, int64_t first_run)
{
    in->sum.count = 0;
    for (sql_bind(in->row, sql_int((int64_t)key), sql_int(first_run)); sql_next(in->row);) {
        size_t size;
        const void *bytes = sql_get_blob(in->row, 0, &size);
        add_to_sum(in, key, bytes, size);
    }
    return &in->sum;
}

static int by_key(const void *key, const void *row)
{
    return ORDER(*(const uint64_t *)key, ((const table_entry *)row)->key);
}

static sql_value bytes_of(const ngram_run *run, const table_entry *row)
{
    int64_t start = row == run->rows.at ? 0 : row[-1].value;
    return sql_blob(run->bytes.at + start, (size_t)(row->value - start));
}

static const gram_row *find_row(region *memory, const ngram_run *run, uint64_t key, gram_row *row)
{
    const table_entry *found =
        run->rows.count ? bsearch(&key, run->rows.at, run->rows.count, sizeof *found, by_key)
                        : NULL;
    sql_value packed = found ? bytes_of(run, found) : sql_blob(NULL, 0);
    unpack_row(memory, key_first(key), packed.bytes, packed.size, row);
    return row;
}

static const ngram_run *recount(region *memory, const model *corpus)
{
    VEC(sentence) all = {0};
    vec_append(memory, &all, corpus->sentences.at, corpus->sentences.count);
    for_each (s, &all)
        s->stored_count = 0;
    const ngram_run *run = ngram_run_count(memory, corpus->grammar, all.at, all.count);
    vec_free(&all);
    return run;
}

/* Another process may commit between two of a long parse's transactions. */
static bool is_recounted(row_reader *in)
{
    if (!in->recounted && sql_scalar(in->newest, 0) != in->version) {
        region *loading = region_child(in->memory);
        in->recounted = recount(in->memory, store_load_model(in->store, loading, in->version));
        region_close(loading);
    }
    return in->recounted;
}

static void fetch_row(void *source, gram_family family, gram_symbol last)
{
    row_reader *in = source;
    if (is_recounted(in))
        return;
    uint64_t key = row_key(family, last);
    *table_at(in->first_fetched, key) = (int64_t)in->fetched.count;
    for (sql_bind(in->row, sql_int((int64_t)key), sql_int(0)); sql_next(in->row);) {
        size_t size;
        const void *bytes = sql_get_blob(in->row, 0, &size);
        if (size)
            vec_push(in->memory, &in->fetched,
                     sql_blob(region_copy(in->memory, bytes, size), size));
    }
    vec_push(in->memory, &in->fetched, sql_null());
}

static const gram_row *read_row(void *source, gram_family family, gram_symbol last)
{
    row_reader *in = source;
    uint64_t key = row_key(family, last);
    int64_t first = table_get(in->first_fetched, key, -1);
    if (first < 0)
        return is_recounted(in) ? find_row(in->memory, in->recounted, key, &in->sum)
                                : sum_runs(in, key, 0);
    in->sum.count = 0;
    for (const sql_value *part = &in->fetched.at[first]; part->kind != SQL_NULL; part++)
        add_to_sum(in, key, part->bytes, part->size);
    return &in->sum;
}

static uint32_t read_word_id(void *source, const char *text)
{
    const row_reader *in = source;
    return (uint32_t)sql_scalar(sql_bind(in->word_id, sql_text(text)), ID_NONE);
}

static const char *read_word_text(void *source, uint32_t id)
{
    row_reader *in = source;
    if (!sql_next(sql_bind(in->word_text, sql_int(id))))
        store_damaged(in->store, in->memory, "an n-gram has a word that is not stored");
    const char *text = sql_get_unicode(in->word_text, 0);
    in->text.count = 0;
    vec_append(in->memory, &in->text, text, strlen(text) + 1);
    sql_finish(in->word_text);
    return in->text.at;
}

gram_source ngrams_of(gs_store *store, region *memory, int64_t version)
{
    row_reader *in = NEW(memory, row_reader, 1);
    *in = row_reader_new(store, memory);
    in->version = version;
    in->first_fetched = table_new(memory);
    in->newest = sql_prepare(store, memory, NGRAMS, "newest");
    in->word_id = sql_prepare(store, memory, NGRAMS, "word_id");
    in->word_text = sql_prepare(store, memory, NGRAMS, "word_text");
    gram_source counts = {in, read_row, fetch_row, read_word_id, .word_text = read_word_text};
    sql_query *row = sql_prepare(store, memory, NGRAMS, "grammar");
    for (sql_bind(row, sql_int(version)); sql_next(row);) {
        counts.rules = sql_get_below(row, 0, STORED_COUNT_BOUND);
        counts.granted_sentences = MIN(MAX(sql_get_real(row, 1), 0), STORED_COUNT_BOUND);
    }
    return counts;
}

/* ---- Writing ---- */

static ngram_run *merge_from(gs_store *store, region *memory, int64_t first_run)
{
    ngram_run *merged = NEW(memory, ngram_run, 1);
    merged->memory = memory;
    row_reader in = row_reader_new(store, memory);
    sql_query *keys = sql_prepare(store, memory, NGRAMS, "keys");
    for (sql_bind(keys, sql_int(first_run)); sql_next(keys);) {
        uint64_t key = (uint64_t)sql_get_int(keys, 0);
        const gram_row *row = sum_runs(&in, key, first_run);
        if (row->count)
            pack_row(merged, key_first(key), key_second(key), row);
        region_poll(memory);
    }
    return merged;
}

static void write_run(gs_store *store, region *memory, int64_t id, const ngram_run *run)
{
    if (!run->rows.count)
        return;
    sql_run(sql_prepare(store, memory, NGRAMS, "add_run"), sql_int(id),
            sql_int((int64_t)run->bytes.count));
    sql_rows *out = sql_prepare_rows(store, memory, NGRAMS, "add_rows");
    for_each (row, &run->rows)
        sql_add(out, sql_int((int64_t)((uint64_t)id << RUN_SHIFT | row->key)), bytes_of(run, row));
    sql_flush(out);
}

static void drop_from(gs_store *store, region *memory, int64_t first_run)
{
    sql_run(sql_prepare(store, memory, NGRAMS, "drop_rows"), sql_int(first_run));
    sql_run(sql_prepare(store, memory, NGRAMS, "drop_runs"), sql_int(first_run));
}

void ngrams_append(gs_store *store, region *memory, const ngram_run *added)
{
    enum { RUN_ID_BOUND = 1 << (62 - RUN_SHIFT) };
    region *scratch = region_child(memory);
    int64_t newest = 0, outgrown = 0, later_bytes = (int64_t)added->bytes.count;
    for (sql_query *run = sql_prepare(store, scratch, NGRAMS, "runs"); sql_next(run);) {
        int64_t id = sql_get_below(run, 0, RUN_ID_BOUND);
        int64_t bytes = sql_get_below(run, 1, STORED_COUNT_BOUND);
        newest = MAX(newest, id);
        outgrown = later_bytes >= GROWTH_BETWEEN_MERGES * bytes ? id : outgrown;
        later_bytes += bytes;
    }
    write_run(store, scratch, newest + 1, added);
    if (outgrown) {
        const ngram_run *merged = merge_from(store, scratch, outgrown);
        drop_from(store, scratch, outgrown);
        write_run(store, scratch, outgrown, merged);
    }
    region_close(scratch);
}

void ngrams_clear(gs_store *store, region *memory)
{
    drop_from(store, memory, 0);
}

bool ngrams_agree(gs_store *store, region *memory, const model *corpus)
{
    region *scratch = region_child(memory);
    const ngram_run *a = merge_from(store, scratch, 0), *b = recount(scratch, corpus);
    bool agree =
        a->rows.count == b->rows.count && a->bytes.count == b->bytes.count &&
        (!a->rows.count || (!memcmp(a->rows.at, b->rows.at, a->rows.count * sizeof *a->rows.at) &&
                            !memcmp(a->bytes.at, b->bytes.at, a->bytes.count)));
    region_close(scratch);
    return agree;
}
