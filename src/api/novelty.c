#include "api/novelty.h"

#include <math.h>

#include "base/parallel.h"
#include "grammar/parser.h"

enum {
    /* Parsing a token costs several times what learning from it does, so only one in this many is
     * measured, beyond the least that gives a usable share. */
    TOKENS_PER_MEASURED = 32,
    LEAST_MEASURED_TOKENS = 1000,
    /* A grammar of up to this many rules parses so quickly that a larger least goes unnoticed. */
    SMALL_GRAMMAR_RULES = 2000,
    LEAST_MEASURED_BY_SMALL_GRAMMAR = 20000,
    MOST_SURPRISES = 5
};

typedef struct {
    sentence_id id;
    uint32_t length;
    int64_t arrivals; /* in the sample */
    bool parsed;
    double bits;
} probe;

typedef VEC(probe) probe_list;

typedef struct {
    probe_list probes;
    uint32_t *places; /* by sentence: 1 more than its index among them; 0 if it is not one */
} sample;

typedef struct {
    const model *model;
    const parser *prior;
    chart **charts; /* by worker */
    probe *probes;
} survey;

static void count_unknown_words(region *scratch, const revision *next, novelty *news)
{
    const grammar *g = next->model->grammar;
    bool *seen = NEW(scratch, bool, g->symbols.count);
    for_each (id, &next->batch) {
        const sentence *s = &next->model->sentences.at[*id];
        for (uint32_t i = 0; i < s->length; i++) {
            if (g->symbols.at[s->words[i]].stored.mentions)
                continue;
            news->unknown_tokens += s->count - s->stored_count;
            news->unknown_words += !seen[s->words[i]];
            seen[s->words[i]] = true;
        }
    }
}

static int most_surprising_first(const void *left, const void *right)
{
    const probe *a = left, *b = right;
    int order = ORDER(b->bits / b->length, a->bits / a->length);
    return order ? order : ORDER(a->id, b->id);
}

static probe *probe_of(region *scratch, const model *m, sample *chosen, sentence_id id)
{
    if (!chosen->places[id]) {
        vec_push(scratch, &chosen->probes, (probe){.id = id, .length = m->sentences.at[id].length});
        chosen->places[id] = (uint32_t)chosen->probes.count;
    }
    return &chosen->probes.at[chosen->places[id] - 1];
}

/* A batch of repeats is cheap to parse, so the sample's size goes by its distinct sentences. */
static void choose_evenly(region *scratch, const revision *next, const id_list *arrivals,
                          sample *chosen)
{
    size_t tokens = 0;
    for_each (id, &next->batch)
        tokens += next->model->sentences.at[*id].length;
    bool is_small = next->model->grammar->stored_totals.rules <= SMALL_GRAMMAR_RULES;
    size_t least = is_small ? LEAST_MEASURED_BY_SMALL_GRAMMAR : LEAST_MEASURED_TOKENS;
    size_t budget = MAX(tokens / TOKENS_PER_MEASURED, least);
    size_t count = tokens <= budget ? arrivals->count : next->batch.count * budget / tokens + 1;
    for (size_t i = 0; i < count; i++) {
        sentence_id id = arrivals->at[(2 * i + 1) * arrivals->count / (2 * count)];
        probe_of(scratch, next->model, chosen, id)->arrivals++;
    }
}

/* By symbol: the logarithm of how often the loaded rules have used it. */
static double *familiarity_of_words(region *scratch, const grammar *g)
{
    double *familiarity = NEW(scratch, double, g->symbols.count);
    for_each (r, &g->rules)
        for (uint32_t i = 0; r->arity < r->length && i < r->length; i++)
            familiarity[r->body[i]] += (double)r->stored_frequency + r->stored_prior;
    for (symbol_id id = 0; id < g->symbols.count; id++)
        familiarity[id] = log2(1 + familiarity[id]);
    return familiarity;
}

/* An even sample misses most oddities, so the sentences with the strangest words are parsed too.
 * They can be surprises, but count in no share. */
static void choose_strangest(region *scratch, const revision *next, sample *chosen)
{
    const double *familiarity = familiarity_of_words(scratch, next->model->grammar);
    probe_list ranked = {0};
    for_each (id, &next->batch) {
        const sentence *s = &next->model->sentences.at[*id];
        probe guess = {.id = *id, .length = s->length};
        for (uint32_t i = 0; i < s->length; i++)
            guess.bits -= familiarity[s->words[i]];
        vec_push(scratch, &ranked, guess);
    }
    vec_sort(&ranked, most_surprising_first);
    for (size_t i = 0; i < MIN(ranked.count, MOST_SURPRISES); i++)
        probe_of(scratch, next->model, chosen, ranked.at[i].id);
}

static void parse_probe(region *own, unsigned worker, size_t index, void *context)
{
    survey *work = context;
    probe *p = &work->probes[index];
    const sentence *s = &work->model->sentences.at[p->id];
    if (!work->charts[worker])
        work->charts[worker] = chart_new(own, work->prior);
    const char **spellings = NEW(own, const char *, s->length);
    for (uint32_t i = 0; i < s->length; i++)
        spellings[i] = work->model->grammar->symbols.at[s->words[i]].text;
    parse_result result = parse_best(work->charts[worker], s->words, spellings, s->length);
    p->parsed = result.full || s->stored_count;
    p->bits = result.bits;
    region_free(spellings);
}

static void sum_probes(region *memory, probe_list *probes, novelty *news)
{
    vec_sort(probes, most_surprising_first);
    for_each (p, probes) {
        news->measured_sentences += p->arrivals;
        news->measured_tokens += p->arrivals * p->length;
        news->unparsed_sentences += p->parsed ? 0 : p->arrivals;
        news->bits += (double)p->arrivals * p->bits;
        if (news->surprises.count < MOST_SURPRISES)
            vec_push(memory, &news->surprises, (surprise){p->id, p->bits});
    }
}

novelty novelty_measure(region *memory, const revision *next, const id_list *arrivals,
                        unsigned threads)
{
    novelty news = {0};
    region *scratch = region_child(memory);
    count_unknown_words(scratch, next, &news);
    if (next->model->grammar->stored_totals.rules) {
        sample chosen = {.places = NEW(scratch, uint32_t, next->model->sentences.count)};
        choose_evenly(scratch, next, arrivals, &chosen);
        choose_strangest(scratch, next, &chosen);
        survey work = {next->model, parser_new(scratch, next->model->grammar),
                       NEW(scratch, chart *, parallel_threads(threads)), chosen.probes.at};
        parallel_for(scratch, threads, chosen.probes.count, parse_probe, &work);
        sum_probes(memory, &chosen.probes, &news);
    }
    region_close(scratch);
    return news;
}
