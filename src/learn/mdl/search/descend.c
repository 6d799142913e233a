#include <math.h>

#include "learn/mdl/search/climber.h"

/* A round makes the moves that rank at least this share of its best; the rest wait for a survey of
 * the changed grammar, which may find better ones. */
static const double ROUND_SHARE = 0.25;
/* A varied taste's weights span this many doublings. */
static const double TASTE_OCTAVES = 3, JITTER = 0.5;
/* A trial is copied, which sheds its dead rules, once it has this many for each live one. */
enum { MOST_DEAD_PER_LIVE = 3, DEAD_RULES_IGNORED = 200 };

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

static void shed_dead_rules(climber *c)
{
    const grammar *g = c->trial->grammar;
    size_t live = 0;
    for_each (r, &g->rules)
        live += rule_is_live(r);
    if (g->rules.count - live < MOST_DEAD_PER_LIVE * live + DEAD_RULES_IGNORED)
        return;
    climber_refresh(c);
    climber_restart(c, c->trial);
}

static void keep_paying_moves(climber *c, move_list *moves)
{
    size_t kept = 0;
    for_each (m, moves) {
        if (climber_is_spent(c))
            break;
        climber_forecast(c, m);
        m->rank *= 1 + c->taste.jitter * random_fraction(&c->random);
        if (m->gain > LEAST_GAIN)
            moves->at[kept++] = *m;
    }
    moves->count = kept;
    moves_sort(moves->at, kept);
}

static bool make_round(climber *c)
{
    region_poll(c->memory);
    shed_dead_rules(c);
    region *scratch = region_child(c->memory);
    move_list moves = propose_moves(c, scratch);
    keep_paying_moves(c, &moves);
    double least =
        moves.count ? ROUND_SHARE * moves.at->gain * c->taste.weights[moves.at->kind] : 0;
    for_each (m, &moves) {
        if (m->rank < least)
            break;
        if (m != moves.at)
            climber_forecast(c, m);
        if (m->gain > LEAST_GAIN && m->rank >= least)
            climber_make(c, m);
    }
    region_close(scratch);
    return moves.count > 0;
}

void descend(climber *c)
{
    for (bool changed = true; changed && !climber_is_spent(c);) {
        while (make_round(c) && !climber_is_spent(c))
            continue;
        climber_refresh(c);
        changed = drop_derivable_rules(c);
        while (!climber_is_spent(c) && reshape_types(c))
            changed = true;
        changed = changed || (!climber_is_spent(c) && drop_avoidable_rules(c));
    }
    climber_refresh(c);
}

void settle(climber *c)
{
    for (double gain = INFINITY; gain > LEAST_GAIN && !climber_is_spent(c);) {
        model *before = trial_copy(c->memory, c->trial);
        reparse(c);
        gain = model_bits(before) - model_bits(c->trial);
        if (gain < 0)
            climber_restart(c, before);
        trial_close(before);
        if (gain > LEAST_GAIN)
            descend(c);
    }
}
