#include "store/tallies/word_uses.h"

#include "store/codec.h"
#include "store/holdings.h"
#include "store/tallies/runs.h"

static const char WORD_USES[] = {
#include "src/store/tallies/word_uses.sql.inc"
};

typedef struct {
    gs_store *store;
    region *memory;
    arrival_reader *arrivals;
    sql_query *sentence_text, *word_id;
    interner *words;
    id_list stored_words; /* by number among `words` */
} word_counter;

static sql_query *prepare(gs_store *store, region *memory, const char *name)
{
    return sql_prepare(store, memory, WORD_USES, name);
}

void word_uses_add(gs_store *store, region *memory, int64_t batch_id, const table *frequencies)
{
    region *scratch = region_child(memory);
    tally entries = tally_of_counts(scratch, frequencies);
    packed_tally packed = tally_pack(scratch, TALLY_WORDS, &entries);
    sql_rows *out = sql_prepare_rows(store, scratch, WORD_USES, "add");
    const char *bytes = packed.bytes.at;
    for_each (row, &packed.rows) {
        sql_add(out, sql_int(batch_id), sql_int(row->piece), sql_blob(bytes, row->size));
        bytes += row->size;
    }
    sql_flush(out);
    region_close(scratch);
}

/* ---- Counting stored arrivals ---- */

static word_counter counter_for(gs_store *store, region *memory, int64_t version)
{
    return (word_counter){store,
                          memory,
                          arrivals_open(store, memory, version),
                          prepare(store, memory, "sentence_text"),
                          prepare(store, memory, "word_id"),
                          .words = interner_new(memory)};
}

static uint32_t stored_word(word_counter *c, const char *text, size_t size)
{
    uint32_t number = interner_add(c->words, text, size);
    if (number >= c->stored_words.count) {
        int64_t id = sql_scalar(sql_bind(c->word_id, sql_chars(text, size)), -1);
        if (id < 0 || id >= STORED_ID_BOUND)
            store_damaged(c->store, c->memory, "a sentence has a word that is not stored");
        vec_push(c->memory, &c->stored_words, (uint32_t)id);
        return (uint32_t)id;
    }
    return c->stored_words.at[number];
}

static void count_sentence(word_counter *c, const table_entry *repeats, table *frequencies)
{
    if (!sql_next(sql_bind(c->sentence_text, sql_int((int64_t)repeats->key))))
        store_damaged(c->store, c->memory, "an arrival's sentence is missing");
    for (const char *word = sql_get_text(c->sentence_text, 0), *end; *word; word = end + !!*end) {
        end = strchrnul(word, ' ');
        *table_at(frequencies, stored_word(c, word, (size_t)(end - word))) += repeats->value;
    }
    sql_finish(c->sentence_text);
}

/* Takes the runs of one batch off the front of `rest`, and counts their words. Returns the batch.
 */
static int64_t count_batch(word_counter *c, region *scratch, arrival_set *rest, table *frequencies)
{
    int64_t batch_id = arrivals_get(c->arrivals, rest->at->first).batch;
    arrival_set taken = {rest->at, 1, 0};
    while (taken.count < rest->count &&
           arrivals_get(c->arrivals, rest->at[taken.count].first).batch == batch_id)
        taken.count++;
    rest->at += taken.count;
    rest->count -= taken.count;
    entry_list sentences = sorted_counts(scratch, set_sentences(c->arrivals, scratch, &taken));
    for_each (repeats, &sentences)
        count_sentence(c, repeats, frequencies);
    return batch_id;
}

/* ---- The words' first and last batches ---- */

typedef struct {
    uint32_t first, last;
    int64_t frequency;
} word_life;

/* `places` numbers the words to be dated, from 1. If it is empty, all get a date and a frequency.
 */
static void date_words(gs_store *store, region *memory, table *places)
{
    bool is_for_all = !table_count(places);
    VEC(word_life) lives = {0};
    vec_resize(memory, &lives, 1 + table_count(places));
    sql_query *row = sql_bind(prepare(store, memory, "read"), sql_int(0), sql_int(INT64_MAX));
    for (tally uses = {0}; sql_next(row); uses.count = 0) {
        runs_unpack(store, memory, TALLY_WORDS, row, &uses);
        for_each (use, &uses) {
            int64_t place = table_get(places, use->item, 0);
            if (!place && is_for_all) {
                *table_at(places, use->item) = place = (int64_t)lives.count;
                vec_push(memory, &lives, (word_life){0});
            }
            word_life *life = &lives.at[place];
            *life = (word_life){life->first ? life->first : use->subject, use->subject,
                                life->frequency + use->frequency};
        }
    }
    sql_query *date = prepare(store, memory, "date_word");
    entry_list words = sorted_counts(memory, places);
    for_each (word, &words) {
        word_life life = lives.at[word->value];
        sql_run(date, sql_int((int64_t)word->key), life.first ? sql_int(life.first) : sql_null(),
                life.last ? sql_int(life.last) : sql_null(),
                is_for_all ? sql_int(life.frequency) : sql_null());
    }
}

/* Most words that leave a batch were in no other, or keep their dates, and need no search. */
static void note_departure(gs_store *store, region *memory, int64_t batch_id, const table *left,
                           table *undated)
{
    sql_query *batches = prepare(store, memory, "word_batches");
    sql_query *date = prepare(store, memory, "date_word");
    size_t cursor = 0;
    for (const table_entry *word; (word = table_next(left, &cursor));) {
        if (word->value || !sql_next(sql_bind(batches, sql_int((int64_t)word->key))))
            continue;
        int ends = (sql_get_int(batches, 0) == batch_id) + (sql_get_int(batches, 1) == batch_id);
        sql_finish(batches);
        int64_t next_place = 1 + (int64_t)table_count(undated);
        if (ends == 2)
            sql_run(date, sql_int((int64_t)word->key), sql_null(), sql_null(), sql_null());
        else if (ends && !table_get(undated, word->key, 0))
            *table_at(undated, word->key) = next_place;
    }
}

/* Replaces the batch's rows with what they have beyond `frequencies`, which is set to that too. */
static void subtract_from_batch(gs_store *store, region *memory, int64_t batch_id,
                                table *frequencies)
{
    tally stored = {0};
    sql_query *row = sql_bind(prepare(store, memory, "read"), sql_int(batch_id), sql_int(batch_id));
    while (sql_next(row))
        runs_unpack(store, memory, TALLY_WORDS, row, &stored);
    for_each (use, &stored) {
        int64_t *frequency = table_at(frequencies, use->item);
        *frequency = use->frequency - *frequency;
    }
    sql_run(prepare(store, memory, "drop"), sql_int(batch_id), sql_int(batch_id));
    word_uses_add(store, memory, batch_id, frequencies);
}

void word_uses_remove(gs_store *store, region *memory, int64_t version, const arrival_set *going)
{
    word_counter c = counter_for(store, region_child(memory), version);
    table *undated = table_new(c.memory);
    for (arrival_set rest = *going; rest.count;) {
        region *scratch = region_child(c.memory);
        table *frequencies = table_new(scratch);
        int64_t batch_id = count_batch(&c, scratch, &rest, frequencies);
        subtract_from_batch(store, scratch, batch_id, frequencies);
        note_departure(store, scratch, batch_id, frequencies, undated);
        region_close(scratch);
    }
    if (table_count(undated))
        date_words(store, c.memory, undated);
    region_close(c.memory);
}

void word_uses_recount(gs_store *store, region *memory, int64_t version)
{
    word_counter c = counter_for(store, region_child(memory), version);
    sql_run(prepare(store, c.memory, "drop"), sql_int(INT64_MIN), sql_int(INT64_MAX));
    for (arrival_set rest = set_pick(store, c.memory, version, NULL); rest.count;) {
        region *scratch = region_child(c.memory);
        table *frequencies = table_new(scratch);
        word_uses_add(store, scratch, count_batch(&c, scratch, &rest, frequencies), frequencies);
        region_close(scratch);
    }
    sql_finish(prepare(store, c.memory, "undate_words"));
    date_words(store, c.memory, table_new(c.memory));
    region_close(c.memory);
}
