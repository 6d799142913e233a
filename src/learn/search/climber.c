#include "learn/search/climber.h"

#include <math.h>

/* A varied taste's weights span this many doublings. */
static const double TASTE_OCTAVES = 3, JITTER = 0.5;

climber climber_begin(region *memory, const model *m, random_source random, uint64_t budget)
{
    climber c = {
        .memory = memory, .planner = planner_new(memory), .random = random, .budget = budget};
    for (int kind = 0; kind < MOVE_KINDS; kind++)
        c.taste.weights[kind] = 1;
    climber_restart(&c, m);
    return c;
}

void climber_vary_taste(climber *c)
{
    for (int kind = 0; kind < MOVE_KINDS; kind++)
        c->taste.weights[kind] = exp2(TASTE_OCTAVES * (random_fraction(&c->random) - 0.5));
    c->taste.jitter = JITTER;
}

static uint64_t corpus_work(const model *m)
{
    uint64_t work = 0;
    for_each (s, &m->sentences)
        work += 2 + s->tree.length;
    return work;
}

void climber_restart(climber *c, const model *m)
{
    model *old = c->trial;
    c->trial = trial_copy(c->memory, m);
    trial_close(old);
    const grammar *g = c->trial->grammar;
    c->work += corpus_work(c->trial) + 4 * g->symbols.count + 40 * g->rules.count;
}

void climber_refresh(climber *c)
{
    if (c->trial->grammar->replaced.count)
        c->work += 3 * corpus_work(c->trial);
    model_refresh(c->trial);
}

static void charge_planner(climber *c)
{
    c->work += c->planner->work;
    c->planner->work = 0;
}

void climber_forecast(climber *c, move *m)
{
    move_forecast(c->planner, c->trial->grammar, m);
    charge_planner(c);
    m->rank = m->gain * c->taste.weights[m->kind];
}

void climber_make(climber *c, const move *m)
{
    move_make(c->planner, c->trial->grammar, m);
    c->planner->work *= 3;
    charge_planner(c);
}
