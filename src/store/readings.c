#include "store/readings.h"

#include "store/codec.h"
#include "store/history.h"
#include "store/raw.h"
#include "store/sources.h"

static const char READINGS[] = {
#include "src/store/readings.sql.inc"
};

/* So many arrivals give a batch's shares to a fraction of a percent. */
enum { LARGEST_SAMPLE = 1 << 17 };

static sql_query *prepare(gs_store *store, region *memory, const char *name)
{
    return sql_prepare(store, memory, READINGS, name);
}

int64_t readings_last_arrival(gs_store *store, region *memory)
{
    sql_query *row = prepare(store, memory, "last_arrival");
    if (!sql_next(row))
        store_damaged(store, memory, "the count of arrivals is missing");
    int64_t last = sql_get_below(row, 0, STORED_COUNT_BOUND);
    sql_finish(row);
    return last;
}

bool readings_hold(gs_store *store, region *memory, int64_t id)
{
    return sql_scalar(sql_bind(prepare(store, memory, "held"), sql_int(id)), 0);
}

intake intake_begin(region *memory, const backlog *input)
{
    return (intake){memory, input, .places = table_new(memory), .stride = 1,
                    .newest_time = NO_TIME};
}

static void add_to_sample(intake *taken, uint32_t place)
{
    id_list *sample = &taken->sample;
    if (sample->count == LARGEST_SAMPLE) {
        sample->count /= 2;
        for (size_t i = 0; i < sample->count; i++)
            sample->at[i] = sample->at[2 * i];
        taken->stride *= 2;
    }
    vec_push(taken->memory, sample, place);
}

int64_t intake_count(intake *taken, uint64_t *offset)
{
    waiting_arrival came = backlog_next(taken->input, offset);
    int64_t *place = table_at(taken->places, came.sentence);
    if (!*place) {
        vec_push(taken->memory, &taken->sentences, (taken_sentence){.waiting = came.sentence});
        *place = (int64_t)taken->sentences.count;
    }
    taken->sentences.at[*place - 1].arrivals++;
    taken->newest_time = MAX(taken->newest_time, came.time);
    taken->has_untimed |= came.time == NO_TIME;
    if ((taken->count++ & (taken->stride - 1)) == 0)
        add_to_sample(taken, (uint32_t)*place);
    return came.position;
}

/* The distinct sentences' tokens, one after another, as symbols of the grammar. */
static id_list intake_symbols(const intake *taken, grammar *g, region *memory)
{
    const interner *texts = taken->input->words;
    symbol_id *symbols = NEW(memory, symbol_id, interner_count(texts)); /* 0 is no word */
    id_list tokens = {0};
    for_each (s, &taken->sentences) {
        uint32_t length;
        const uint32_t *words = backlog_words(taken->input, s->waiting, &length);
        for (const uint32_t *word = words; word < words + length; word++) {
            if (!symbols[*word])
                symbols[*word] =
                    grammar_word(g, interner_bytes(texts, *word), interner_size(texts, *word));
            vec_push(memory, &tokens, symbols[*word]);
        }
    }
    return tokens;
}

void intake_load(intake *taken, working_set *set)
{
    region *scratch = region_child(set->in.memory);
    model *m = set->next->model;
    const symbol_id *words = intake_symbols(taken, m->grammar, scratch).at;
    working_set_load_rules(set);
    for_each (s, &taken->sentences) {
        region_poll(scratch);
        uint32_t length;
        backlog_words(taken->input, s->waiting, &length);
        s->loaded = working_set_add(set, words, length);
        if (s->arrivals > 1)
            model_add_sentence(m, words, length, s->arrivals - 1);
        taken->tokens += s->arrivals * length;
        words += length;
    }
    for_each (place, &taken->sample)
        *place = taken->sentences.at[*place - 1].loaded;
    region_close(scratch);
}

sentence_id intake_sentence(const intake *taken, const waiting_arrival *came)
{
    return taken->sentences.at[table_get(taken->places, came->sentence, 0) - 1].loaded;
}

void intake_replace(const intake *taken, working_set *set)
{
    for_each (id, &taken->replaced)
        if (readings_hold(set->in.store, taken->memory, *id)) /* two copies may go on from it */
            history_take_out(set, &(arrival_set){&(arrival_run){*id, *id}, 1, 0});
}

static void add_arrivals(const intake *taken, const model *m, raw_writer *raw, sql_rows *rows,
                         const source_run *run, int64_t reading)
{
    uint64_t offset = run->offset;
    for (int64_t id = run->first_id; id < run->first_id + (int64_t)run->length; id++) {
        waiting_arrival came = backlog_next(taken->input, &offset);
        const sentence *s = &m->sentences.at[intake_sentence(taken, &came)];
        stored_raw text = raw_pack(raw, &came, s);
        sql_add(rows, sql_int(id), sql_int(reading), sql_int(line_of_position(came.position)),
                sql_int(s->origin), text.mould,
                came.time == NO_TIME ? sql_null() : sql_int(came.time), sql_text(came.metadata),
                text.text);
    }
}

void readings_commit(const working_set *set, region *scratch, const intake *taken,
                     const gs_version_label *label)
{
    gs_store *store = set->in.store;
    const model *m = set->next->model;
    sql_value version = sql_int(set->before.version + 1);
    sql_query *add = prepare(store, scratch, "add_reading");
    sql_rows *rows = sql_prepare_rows(store, scratch, READINGS, "add_arrivals");
    raw_writer *raw = raw_writer_new(store, scratch, taken->input, m->grammar);
    for_each (run, &taken->runs) {
        sql_bind(add, version, sql_text(label->date), sql_text(label->tag),
                 sql_text(storable_name(scratch, run->source)), sql_text(taken->metadata),
                 sql_int(run->first_id), sql_int(run->first_id + (int64_t)run->length - 1));
        add_arrivals(taken, m, raw, rows, run, sql_scalar(add, 0));
    }
    sql_flush(rows);
    sql_run(prepare(store, scratch, "count_arrivals"), sql_int((int64_t)taken->count));
    sql_run(prepare(store, scratch, "hold"), version);
}
