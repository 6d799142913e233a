#include "learn/search/searcher.h"

#include <math.h>

/* A random bias's weights span this many doublings. */
static const double BIAS_OCTAVES = 3, JITTER = 0.5;

searcher searcher_begin(region *memory, const model *m, random_source random, uint64_t budget)
{
    searcher c = {
        .memory = memory, .planner = planner_new(memory), .random = random, .budget = budget};
    for (int kind = 0; kind < MOVE_KINDS; kind++)
        c.bias.weights[kind] = 1;
    searcher_restart(&c, m);
    return c;
}

void searcher_vary_bias(searcher *c)
{
    for (int kind = 0; kind < MOVE_KINDS; kind++)
        c->bias.weights[kind] = exp2(BIAS_OCTAVES * (random_fraction(&c->random) - 0.5));
    c->bias.jitter = JITTER;
}

static uint64_t corpus_work(const model *m)
{
    uint64_t work = 0;
    for_each (s, &m->sentences)
        work += 2 + s->tree.length;
    return work;
}

void searcher_restart(searcher *c, const model *m)
{
    model *old = c->trial;
    c->trial = trial_copy(c->memory, m);
    trial_close(old);
    const grammar *g = c->trial->grammar;
    c->work += corpus_work(c->trial) + 4 * g->symbols.count + 40 * g->rules.count;
}

void searcher_refresh(searcher *c)
{
    if (c->trial->grammar->replaced.count)
        c->work += 3 * corpus_work(c->trial);
    model_refresh(c->trial);
}

static void charge_planner(searcher *c)
{
    c->work += c->planner->work;
    c->planner->work = 0;
}

void searcher_forecast(searcher *c, move *m)
{
    move_forecast(c->planner, c->trial->grammar, m);
    charge_planner(c);
    m->rank = m->gain * c->bias.weights[m->kind];
}

void searcher_make(searcher *c, const move *m)
{
    move_make(c->planner, c->trial->grammar, m);
    c->planner->work *= 3;
    charge_planner(c);
}
