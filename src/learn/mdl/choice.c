#include "learn/mdl/choice.h"

#include <math.h>

#include "base/random.h"
#include "grammar/score.h"

/* Stores know a start by its place here, so new ones go at the end. */
static const start *const STARTS[] = {
    &SENTENCES_START, &CHUNKS_START, &LOG_SKELETONS_START, &SKELETONS_START, &FORMAT_START,
};

static const double SAMPLE_TOKENS = 4000;

const start *start_numbered(uint32_t number)
{
    return number < COUNT_OF(STARTS) ? STARTS[number] : NULL;
}

uint32_t start_number(const start *chosen)
{
    uint32_t number = 0;
    while (STARTS[number] != chosen)
        number++;
    return number;
}

static id_list even_sample(region *memory, const model *m, uint64_t seed)
{
    double tokens = 0;
    for_each (s, &m->sentences)
        tokens += s->count ? s->length : 0;
    random_source random = random_seeded(seed, 0);
    id_list chosen = {0};
    double share = MAX(SAMPLE_TOKENS / tokens, 1 / (double)m->sentences.count);
    double owed = random_fraction(&random);
    for (sentence_id id = 0; id < m->sentences.count; id++) {
        owed += m->sentences.at[id].count ? MIN(share, 1) : 0;
        if (owed >= 1) {
            vec_push(memory, &chosen, id);
            owed -= 1;
        }
    }
    return chosen;
}

const start *start_choose(region *memory, const model *corpus, const start_task *task)
{
    if (getenv("GRAMSTORE_START"))
        return STARTS[*getenv("GRAMSTORE_START") - '0'];
    for (size_t i = 0; i < COUNT_OF(STARTS); i++)
        if (STARTS[i]->tokens && strcmp(STARTS[i]->tokens, task->tokens) == 0)
            return STARTS[i];
    id_list sample = even_sample(memory, corpus, task->options->seed);
    const start *best = STARTS[0];
    double fewest = INFINITY;
    for (size_t i = 0; i < COUNT_OF(STARTS); i++) {
        if (STARTS[i]->tokens)
            continue;
        region *scratch = region_child(memory);
        model *draft = model_draft(scratch, corpus, &sample, false);
        start_task trial = {task->options, task->tokens, true, NEW(scratch, method_notes, 1)};
        STARTS[i]->analyse(scratch, draft, &trial);
        double bits = total_bits(score_adaptive(draft->grammar));
        if (STARTS[i] == &CHUNKS_START)
            bits *= 0.8;
        if (bits < fewest) {
            fewest = bits;
            best = STARTS[i];
        }
        region_close(scratch);
    }
    return best;
}
