/* Winds back through the versions, recounts each without the erased arrivals and rules, and writes
 * the history of the rules, the types and those arrivals' sentences anew. */
#include "grammar/score.h"
#include "learn/method.h"
#include "store/catalog.h"
#include "store/codec.h"
#include "store/erase/erase.h"
#include "store/holdings.h"
#include "store/records.h"
#include "store/rewind.h"

static const char REWRITE[] = {
#include "src/store/erase/rewrite.sql.inc"
};

/* ---- The states of one kind of row, from the newest back ---- */

typedef struct {
    int64_t count;
    double prior;
    uint32_t rules;  /* of a type */
    derivation tree; /* of a sentence */
} row_state;

typedef struct {
    row_state state;
    uint32_t index, from_version, to_version;
} past_state;

/* Each version is 0 until it is known. */
typedef struct {
    row_state state;     /* in the version in hand */
    uint32_t to_version; /* of that state; 0 for the newest */
    uint32_t since, first_version, last_raised;
} timeline;

typedef struct {
    timeline *rows; /* by id in the model */
    VEC(past_state) past;
} timelines;

static bool is_present(row_state state)
{
    return state.count || state.prior > 0 || state.rules;
}

/* The state in hand began in version `from`, and `earlier` came before it. */
static void step_back(region *memory, timelines *all, uint32_t index, uint32_t from,
                      row_state earlier)
{
    timeline *row = &all->rows[index];
    if (row->to_version)
        vec_push(memory, &all->past, (past_state){row->state, index, from, row->to_version});
    else
        row->since = from;
    if (is_present(row->state))
        row->first_version = from;
    if (!row->last_raised && row->state.count > earlier.count)
        row->last_raised = from;
    row->state = earlier;
    row->to_version = from;
}

/* ---- One version ---- */

typedef struct {
    const erasure *plan;
    region *memory;
    history_walk *walk;
    grammar *grammar;
    uint32_t version, oldest, newest;
    holding_list holdings; /* of the erased arrivals */
    table *erased;         /* by stored sentence, how many of them the version holds */
    timelines rules, types, sentences;
    row_state *stored_rules; /* as the walk left them */
    sql_query *is_recut, *set_totals;
} rewriting;

static void note_state(rewriting *w, timelines *all, uint32_t index, row_state state)
{
    const row_state *later = &all->rows[index].state;
    if (w->version == w->newest)
        all->rows[index].state = state;
    else if (state.count != later->count || state.prior != later->prior ||
             state.rules != later->rules || !derivations_equal(state.tree, later->tree))
        step_back(w->memory, all, index, w->version + 1, state);
}

static bool is_held_in(const holding *held, int64_t version)
{
    return held->from_version <= version && version < held->to_version;
}

static void count_erased(rewriting *w, region *scratch)
{
    bool afresh = sql_scalar(sql_bind(w->is_recut, sql_int(w->version + 1)), true);
    size_t cursor = 0;
    for (table_entry *entry; afresh && (entry = table_next(w->erased, &cursor));)
        entry->value = 0;
    arrival_reader *in = arrivals_open(w->plan->store, scratch, w->version);
    for_each (held, &w->holdings) {
        int step = is_held_in(held, w->version) - (!afresh && is_held_in(held, w->version + 1));
        int64_t id;
        uint32_t stored;
        if (step)
            for (arrivals_between(in, held->arrivals.first, held->arrivals.last);
                 arrivals_next(in, &id, &stored);)
                *table_at(w->erased, stored) += step;
    }
}

static sentence *sentence_stored_as(const rewriting *w, uint64_t stored)
{
    int64_t id = table_get(w->walk->in.sentence_ids, stored, ID_NONE);
    if (id == ID_NONE)
        store_damaged(w->plan->store, w->memory, "an arrival's sentence is missing");
    return &w->walk->in.model->sentences.at[id];
}

static void add_erased(const rewriting *w, int sign)
{
    size_t cursor = 0;
    for (const table_entry *entry; (entry = table_next(w->erased, &cursor));) {
        sentence *s = sentence_stored_as(w, entry->key);
        if (s->count + sign * entry->value < 0)
            store_damaged(w->plan->store, w->memory, "a sentence has too many arrivals");
        rewind_add(w->walk, s, sign * entry->value);
    }
}

static void set_counts(grammar *g, rule_id id, int64_t frequency, double prior)
{
    const rule *r = &g->rules.at[id];
    if (frequency == r->frequency && prior == r->prior)
        return;
    grammar_count(g, id, -r->frequency, -r->prior);
    grammar_count(g, id, frequency, prior);
}

/* A running sum of priors would differ by its rounding from version to version. */
static void sum_priors(grammar *g)
{
    for_each (s, &g->symbols)
        s->counts.prior = 0;
    for_each (r, &g->rules)
        g->symbols.at[r->head].counts.prior += r->prior;
}

static void leave_erased_out(rewriting *w)
{
    grammar *g = w->grammar;
    add_erased(w, -1);
    for (rule_id id = 0; id < g->rules.count; id++) {
        const rule *r = &g->rules.at[id];
        w->stored_rules[id] = (row_state){.count = r->frequency, .prior = r->prior};
        set_counts(g, id, (int64_t)(w->walk->uses[id] % STORED_COUNT_BOUND), r->prior);
    }
    drop_priors(g, w->plan->rules);
    sum_priors(g);
}

/* The walk verifies each derivation by the rules as they were. */
static void put_erased_back(rewriting *w)
{
    add_erased(w, 1);
    for (rule_id id = 0; id < w->grammar->rules.count; id++)
        set_counts(w->grammar, id, w->stored_rules[id].count, w->stored_rules[id].prior);
}

static void note_states(rewriting *w)
{
    const grammar *g = w->grammar;
    const model *m = w->walk->in.model;
    for_each (r, &g->rules)
        note_state(w, &w->rules, r - g->rules.at,
                   (row_state){.count = r->frequency, .prior = r->prior});
    for_each (s, &g->symbols)
        if (!s->is_word)
            note_state(w, &w->types, s - g->symbols.at,
                       (row_state){s->counts.uses, s->counts.prior, .rules = s->counts.rules});
    for_each (s, &m->sentences)
        note_state(w, &w->sentences, s - m->sentences.at,
                   (row_state){s->count, .tree = s->count ? s->tree : (derivation){0}});
}

static void write_totals(const rewriting *w, region *scratch)
{
    const grammar *g = w->grammar;
    const char *learner = store_totals(w->plan->store, scratch, w->version).method;
    description_length bits = method_named(scratch, learner)->measure(g);
    description_length adaptive = score_adaptive(g);
    corpus_size size = w->walk->size;
    symbol_totals symbols = symbols_in_use(g);
    sql_run(w->set_totals, sql_int(w->version), sql_int((int64_t)size.sentences),
            sql_int((int64_t)size.tokens), sql_int((int64_t)size.distinct_sentences),
            sql_int((int64_t)size.distinct_tokens), sql_int(symbols.words), sql_int(symbols.types),
            sql_int(g->totals.rules), sql_int(g->totals.mentions), sql_real(bits.grammar),
            sql_real(bits.data), sql_real(adaptive.grammar), sql_real(adaptive.data));
}

static void rewrite_version(rewriting *w)
{
    region *scratch = region_child(w->memory);
    region_progress(scratch, "erasing", w->newest - w->version, w->newest - w->oldest + 1);
    rewind_to(w->walk, w->version);
    count_erased(w, scratch);
    leave_erased_out(w);
    note_states(w);
    write_totals(w, scratch);
    put_erased_back(w);
    region_close(scratch);
}

/* ---- Writing the timelines ---- */

static sql_query *prepare(const rewriting *w, const char *name)
{
    return sql_prepare(w->plan->store, w->memory, REWRITE, name);
}

/* What was there in the oldest version may have come in one that is pruned. */
static sql_value first_version_of(const rewriting *w, const timeline *row)
{
    return row->first_version > w->oldest ? sql_int(row->first_version) : sql_null();
}

static void write_rules(rewriting *w)
{
    const grammar *g = w->grammar;
    sql_query *date = prepare(w, "date_rule");
    for (rule_id id = 0; id < g->rules.count; id++) {
        const timeline *row = &w->rules.rows[id];
        step_back(w->memory, &w->rules, id, w->oldest, (row_state){0});
        sql_run(date, sql_int(g->rules.at[id].origin), sql_int(row->since),
                first_version_of(w, row),
                row->last_raised ? sql_int(row->last_raised) : sql_null());
    }
    past_rule_list states = {0};
    for_each (past, &w->rules.past)
        if (is_present(past->state))
            vec_push(w->memory, &states,
                     (past_rule){g->rules.at[past->index].origin,
                                 past->from_version,
                                 past->to_version,
                                 {past->state.count, past->state.prior}});
    past_rules_add(w->plan->store, w->memory, &states);
}

static void write_types(rewriting *w)
{
    const grammar *g = w->grammar;
    sql_query *date = prepare(w, "date_type");
    for (symbol_id id = 0; id < g->symbols.count; id++) {
        if (is_word(g, id))
            continue;
        const timeline *row = &w->types.rows[id];
        step_back(w->memory, &w->types, id, w->oldest, (row_state){0});
        sql_run(date, sql_int(g->symbols.at[id].origin), sql_int(row->since),
                id == START_SYMBOL ? sql_null() : first_version_of(w, row));
    }
    sql_rows *out = sql_prepare_rows(w->plan->store, w->memory, REWRITE, "add_type");
    for_each (past, &w->types.past)
        if (is_present(past->state))
            sql_add(out, sql_int(g->symbols.at[past->index].origin), sql_int(past->from_version),
                    sql_int(past->to_version), sql_int(past->state.count),
                    sql_real(past->state.prior), sql_int(past->state.rules));
    sql_flush(out);
}

/* A sentence's states leave no gap from its first version on. */
static void write_sentences(rewriting *w)
{
    const sentence *sentences = w->walk->in.model->sentences.at;
    sql_query *date = prepare(w, "date_sentence"), *clear = prepare(w, "clear_sentence");
    size_t cursor = 0;
    for (const table_entry *entry; (entry = table_next(w->erased, &cursor));) {
        sentence_id id = (sentence_id)(sentence_stored_as(w, entry->key) - sentences);
        const timeline *row = &w->sentences.rows[id];
        step_back(w->memory, &w->sentences, id, w->oldest, (row_state){0});
        sql_run(clear, sql_int(sentences[id].origin));
        sql_run(date, sql_int(sentences[id].origin), sql_int(row->since), first_version_of(w, row));
    }
    sql_query *add = prepare(w, "add_sentence");
    text_buffer packed = {0};
    for_each (past, &w->sentences.past) {
        uint32_t stored = sentences[past->index].origin;
        if (table_get(w->erased, stored, -1) < 0 ||
            past->from_version < w->sentences.rows[past->index].first_version)
            continue;
        pack_derivation(w->memory, w->grammar, past->state.tree, &packed);
        sql_run(add, sql_int(stored), sql_int(past->from_version), sql_int(past->to_version),
                sql_int(past->state.count), sql_blob(packed.at, packed.count));
    }
}

void rewrite_history(const erasure *plan, region *memory)
{
    region *scratch = region_child(memory);
    history_walk *walk = rewind_open(plan->store, scratch);
    grammar *g = walk->in.model->grammar;
    rewriting w = {.plan = plan,
                   .memory = scratch,
                   .walk = walk,
                   .grammar = g,
                   .oldest = (uint32_t)store_oldest_version(plan->store, scratch),
                   .newest = (uint32_t)store_newest_version(plan->store, scratch),
                   .holdings = holdings_of(plan->store, scratch, &plan->arrivals),
                   .erased = table_new(scratch),
                   .rules.rows = NEW(scratch, timeline, g->rules.count),
                   .types.rows = NEW(scratch, timeline, g->symbols.count),
                   .sentences.rows = NEW(scratch, timeline, walk->in.model->sentences.count),
                   .stored_rules = NEW(scratch, row_state, g->rules.count)};
    if (!w.oldest || w.oldest > w.newest)
        store_damaged(plan->store, scratch, "a version is missing");
    w.is_recut = prepare(&w, "is_recut");
    w.set_totals = prepare(&w, "set_totals");
    for (w.version = w.newest; w.version >= w.oldest; w.version--)
        rewrite_version(&w);
    sql_script(plan->store, scratch, sql_named(scratch, REWRITE, "clear"));
    write_rules(&w);
    write_types(&w);
    write_sentences(&w);
    region_close(scratch);
}
