#include "learn/search/absorb.h"

#include "base/parallel.h"
#include "learn/search/explore.h"
#include "learn/search/pieces.h"
#include "learn/search/sample.h"

enum {
    SENTENCES_PER_JOB = 128,
    SENTENCES_PER_SLICE = 1 << 16, /* whose analyses are held at once */
    /* A job that has used up the parser's steps skips long sentences. */
    STEPS_PER_JOB = 4 << 20,
    STEPS_PER_TOKEN = 200,
    /* Unexplained sentences are learned from this many tokens at a time, a few times over. */
    PORTION_TOKENS = 12000,
    MOST_PORTIONS = 4
};
/* Portions end with one that explains less than this share of what was left. */
static const double LEAST_PORTION_YIELD = 0.1;
/* Any prior pins a rule, and this one leaves its probability as it is. */
static const double PIN = 0x1p-20;

typedef struct {
    const model *model;
    const parser *parser;
    const sentence_id *ids;
    size_t count;
    bool keep_partial;
    const bool *values;  /* by symbol */
    analyser *analysers; /* by worker */
    parse_result *analyses;
} slice;

/* The words that look like values and are in no phrase rule. */
static const bool *find_values(region *memory, const grammar *g)
{
    bool *values = NEW(memory, bool, g->symbols.count);
    for (symbol_id id = 0; id < g->symbols.count; id++)
        values[id] = g->symbols.at[id].counts.mentions && looks_like_value(&g->symbols.at[id]);
    for_each (r, &g->rules)
        for (uint32_t i = 0; i < r->length && r->length > 1 && rule_is_live(r); i++)
            values[r->body[i]] = false;
    return values;
}

static bool has_value(const slice *work, sentence_id id)
{
    const sentence *s = &work->model->sentences.at[id];
    for (uint32_t i = 0; i < s->length; i++)
        if (work->values[s->words[i]])
            return true;
    return false;
}

static bool fits_slots(const grammar *g, const parse_result *analysis)
{
    return analysis_is_whole(analysis) && guesses_are_in_types_of(g, analysis, RULES_OF_A_SLOT);
}

static parse_result analyse_for_slots(const slice *work, analyser *reader, sentence_id id)
{
    if (work->keep_partial)
        return analyse_warily(reader, work->model, id);
    parse_result analysis = analyse(reader, work->model, id, NULL);
    if (fits_slots(work->model->grammar, &analysis) || !has_value(work, id))
        return analysis;
    /* A value that another slot knows may be new to this one. */
    return analyse(reader, work->model, id, work->values);
}

static void analyse_some(region *own, unsigned worker, size_t index, void *context)
{
    const slice *work = context;
    analyser *reader = &work->analysers[worker];
    if (!reader->chart)
        *reader = analyser_new(own, work->parser);
    size_t first = index * SENTENCES_PER_JOB;
    int64_t steps_left = STEPS_PER_JOB;
    for (size_t i = first; i < MIN(first + SENTENCES_PER_JOB, work->count); i++) {
        uint32_t length = work->model->sentences.at[work->ids[i]].length;
        steps_left += STEPS_PER_TOKEN * (int64_t)length;
        if (length > LONGEST_ALWAYS_PARSED && steps_left < 0)
            continue;
        region_poll(own);
        parse_result analysis = analyse_for_slots(work, reader, work->ids[i]);
        steps_left -= (int64_t)analysis.work;
        if (work->keep_partial || fits_slots(work->model->grammar, &analysis))
            work->analyses[i] = copy_analysis(own, analysis);
    }
}

static void drop_derived(const model *m, id_list *pending)
{
    size_t kept = 0;
    for_each (id, pending)
        if (!m->sentences.at[*id].tree.length && m->sentences.at[*id].count > 0)
            pending->at[kept++] = *id;
    pending->count = kept;
}

static void derive_by_parsing(region *scratch, model *m, id_list *pending, unsigned threads,
                              bool keep_partial)
{
    if (!pending->count)
        return;
    region *memory = region_child(scratch);
    slice work = {.model = m,
                  .parser = parser_new(memory, m->grammar),
                  .keep_partial = keep_partial,
                  .values = find_values(memory, m->grammar)};
    for (size_t first = 0; first < pending->count; first += SENTENCES_PER_SLICE) {
        region_progress(scratch, "parsing", first, pending->count);
        region *held = region_child(memory);
        work.ids = pending->at + first;
        work.count = MIN(SENTENCES_PER_SLICE, pending->count - first);
        work.analysers = NEW(held, analyser, parallel_threads(threads));
        work.analyses = NEW(held, parse_result, work.count);
        parallel_for(held, threads, (work.count - 1) / SENTENCES_PER_JOB + 1, analyse_some, &work);
        for (size_t i = 0; i < work.count; i++)
            if (work.analyses[i].piece_count)
                derive_from_analysis(m, work.ids[i], &work.analyses[i], held);
        region_close(held);
    }
    region_close(memory);
    drop_derived(m, pending);
}

void absorb_explained(region *scratch, model *m, id_list *pending, unsigned threads)
{
    drop_derived(m, pending);
    if (m->grammar->totals.rules)
        derive_by_parsing(scratch, m, pending, threads, false);
}

/* One-off rules that hold words the portion lacks could not help it. */
static bool bears_on(const grammar *g, const rule *r, const symbol_id *twins)
{
    for (uint32_t i = 0; i < r->length; i++)
        if (is_word(g, r->body[i]) && twins[r->body[i]] == ID_NONE)
            return false;
    return rule_is_live(r) && r->length <= LONGEST_SEARCHED;
}

/* A draft of the chosen sentences, with the model's counts and its relevant rules pinned. */
static model *portion_draft(region *memory, const model *m, const id_list *chosen)
{
    const grammar *g = m->grammar;
    model *draft = model_draft(memory, m, chosen, false);
    transfer t = transfer_begin(memory, g, draft->grammar);
    for_each (s, &draft->grammar->symbols)
        t.symbols[s->origin] = (symbol_id)(s - draft->grammar->symbols.at);
    for_each (r, &g->rules)
        if (bears_on(g, r, t.symbols))
            grammar_count(draft->grammar, transfer_rule(&t, (rule_id)(r - g->rules.at)),
                          r->frequency, r->prior + PIN);
    for (symbol_id id = 0; id < g->symbols.count; id++) {
        const symbol *s = &g->symbols.at[id];
        if (t.symbols[id] == ID_NONE)
            continue;
        symbol *twin = &draft->grammar->symbols.at[t.symbols[id]];
        twin->origin = id;
        twin->counts = s->counts;
        twin->counts.prior += s->counts.rules * PIN;
    }
    draft->grammar->totals = g->totals;
    return draft;
}

/* Learns from a random few of the pending sentences. False if none can be searched. */
static bool take_portion(region *scratch, model *m, const id_list *pending,
                         const gs_learn_options *options)
{
    region *memory = region_child(scratch);
    random_source random = random_seeded(options->seed, pending->count);
    uint64_t tokens = 0;
    for_each (id, pending)
        tokens += m->sentences.at[*id].length <= LONGEST_SEARCHED ? m->sentences.at[*id].length : 0;
    id_list chosen = {0};
    for_each (id, pending)
        if (m->sentences.at[*id].length <= LONGEST_SEARCHED &&
            random_fraction(&random) * (double)tokens < PORTION_TOKENS)
            vec_push(memory, &chosen, *id);
    bool taken = chosen.count > 0;
    if (taken)
        trial_graft(m, explore(memory, portion_draft(memory, m, &chosen), options), memory);
    region_close(memory);
    return taken;
}

void absorb(region *scratch, model *m, id_list *pending, const gs_learn_options *options)
{
    drop_derived(m, pending);
    for (int portion = 0; portion < MOST_PORTIONS && take_portion(scratch, m, pending, options);
         portion++) {
        drop_derived(m, pending);
        double left = (double)pending->count;
        absorb_explained(scratch, m, pending, options->threads);
        if ((double)pending->count >= (1 - LEAST_PORTION_YIELD) * left)
            break;
    }
    if (m->grammar->totals.rules)
        derive_by_parsing(scratch, m, pending, options->threads, true);
    for_each (id, pending)
        model_derive_flat(m, *id);
}
