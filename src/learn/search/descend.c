/* Greedy descent: rounds of the moves that pay most, then those that read the derivations. */
#include <math.h>

#include "learn/search/climber.h"

/* A round makes the moves that rank at least this share of its best; the rest wait for a survey of
 * the changed grammar, which may find better ones. */
static const double ROUND_SHARE = 0.15;
/* Dropping a commoner rule by parsing all its sentences is left to `settle`. */
enum { MOST_USES_DROPPED = 24 };
/* A trial is copied, which sheds its dead rules, once it has this many for each live one. */
enum { MOST_DEAD_PER_LIVE = 3, DEAD_RULES_IGNORED = 200 };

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
        changed = changed || (!climber_is_spent(c) && drop_avoidable_rules(c, MOST_USES_DROPPED));
    }
    climber_refresh(c);
}

static bool reparse_if_better(climber *c)
{
    model *before = trial_copy(c->memory, c->trial);
    reparse(c);
    double gain = model_bits(before) - model_bits(c->trial);
    if (gain < 0)
        climber_restart(c, before);
    trial_close(before);
    return gain > LEAST_GAIN;
}

void settle(climber *c)
{
    while (!climber_is_spent(c) && (reparse_if_better(c) || drop_avoidable_rules(c, INT64_MAX)))
        descend(c);
}
