#include "api/novelty.h"

#include "base/parallel.h"
#include "grammar/parser.h"

enum {
    /* Parsing a token costs several times what learning from it does, so only one in this many is
     * measured, once the batch has more than the least that gives a usable share. */
    TOKENS_PER_MEASURED = 32,
    LEAST_MEASURED_TOKENS = 1000,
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

/* Evenly spaced arrivals, each distinct sentence listed once. A batch of repeats is cheap to parse,
 * so the spacing goes by its distinct sentences. */
static probe_list choose_probes(region *scratch, const revision *next, const id_list *arrivals)
{
    const sentence *sentences = next->model->sentences.at;
    size_t tokens = 0;
    for_each (id, &next->batch)
        tokens += sentences[*id].length;
    size_t budget = MAX(tokens / TOKENS_PER_MEASURED, LEAST_MEASURED_TOKENS);
    size_t count = tokens <= budget ? arrivals->count : next->batch.count * budget / tokens + 1;
    uint32_t *place = NEW(scratch, uint32_t, next->model->sentences.count);
    probe_list probes = {0};
    for (size_t i = 0; i < count; i++) {
        sentence_id id = arrivals->at[(2 * i + 1) * arrivals->count / (2 * count)];
        if (!place[id]) {
            vec_push(scratch, &probes, (probe){.id = id, .length = sentences[id].length});
            place[id] = (uint32_t)probes.count;
        }
        probes.at[place[id] - 1].arrivals++;
    }
    return probes;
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

static int most_surprising_first(const void *left, const void *right)
{
    const probe *a = left, *b = right;
    int order = ORDER(b->bits / b->length, a->bits / a->length);
    return order ? order : ORDER(a->id, b->id);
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
        probe_list probes = choose_probes(scratch, next, arrivals);
        survey work = {next->model, parser_new(scratch, next->model->grammar),
                       NEW(scratch, chart *, parallel_threads(threads)), probes.at};
        parallel_for(scratch, threads, probes.count, parse_probe, &work);
        sum_probes(memory, &probes, &news);
    }
    region_close(scratch);
    return news;
}
