/* Greedy descent: rounds of the moves that pay most, then those that read the derivations. */
#include <math.h>

#include "learn/search/searcher.h"

/* A round makes the moves that rank at least this share of its best; the rest wait for a survey of
 * the changed grammar, which may find better ones. */
static const double ROUND_SHARE = 0.15;
/* Dropping a commoner rule by parsing all its sentences is left to `settle`. */
enum { MOST_USES_DROPPED = 24 };
/* A trial is copied, which sheds its dead rules, once it has this many for each live one. */
enum { MOST_DEAD_PER_LIVE = 3, DEAD_RULES_IGNORED = 200 };

static void shed_dead_rules(searcher *c)
{
    const grammar *g = c->trial->grammar;
    size_t live = 0;
    for_each (r, &g->rules)
        live += rule_is_live(r);
    if (g->rules.count - live < MOST_DEAD_PER_LIVE * live + DEAD_RULES_IGNORED)
        return;
    searcher_refresh(c);
    searcher_restart(c, c->trial);
}

static void keep_paying_moves(searcher *c, move_list *moves)
{
    size_t kept = 0;
    for_each (m, moves) {
        if (searcher_is_spent(c))
            break;
        searcher_forecast(c, m);
        m->rank *= 1 + c->bias.jitter * random_fraction(&c->random);
        if (m->gain > LEAST_GAIN)
            moves->at[kept++] = *m;
    }
    moves->count = kept;
    moves_sort(moves->at, kept);
}

static bool make_round(searcher *c)
{
    region_poll(c->memory);
    shed_dead_rules(c);
    region *scratch = region_child(c->memory);
    move_list moves = propose_moves(c, scratch);
    keep_paying_moves(c, &moves);
    double least = moves.count ? ROUND_SHARE * moves.at->gain * c->bias.weights[moves.at->kind] : 0;
    for_each (m, &moves) {
        if (m->rank < least)
            break;
        if (m != moves.at)
            searcher_forecast(c, m);
        if (m->gain > LEAST_GAIN && m->rank >= least)
            searcher_make(c, m);
    }
    region_close(scratch);
    return moves.count > 0;
}

void descend(searcher *c)
{
    for (bool changed = true; changed && !searcher_is_spent(c);) {
        while (make_round(c) && !searcher_is_spent(c))
            continue;
        searcher_refresh(c);
        changed = drop_derivable_rules(c);
        while (!searcher_is_spent(c) && reshape_types(c))
            changed = true;
        changed = changed || (!searcher_is_spent(c) && drop_avoidable_rules(c, MOST_USES_DROPPED));
    }
    searcher_refresh(c);
}

static bool reparse_if_better(searcher *c)
{
    model *before = trial_copy(c->memory, c->trial);
    reparse(c);
    double gain = model_bits(before) - model_bits(c->trial);
    if (gain < 0)
        searcher_restart(c, before);
    trial_close(before);
    return gain > LEAST_GAIN;
}

void settle(searcher *c)
{
    while (!searcher_is_spent(c) && (reparse_if_better(c) || drop_avoidable_rules(c, INT64_MAX)))
        descend(c);
}
