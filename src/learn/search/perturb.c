/* Changes that lead out of a local optimum. */
#include "learn/search/searcher.h"

enum {
    MOST_DISSOLVED = 3,
    RARITY_DOUBLINGS = 6, /* a rare rule has at most 1, 2, 4 … 32 uses */
    OVERFIT_COPIES = 4
};

/* The walk goes on from a grammar this many bits worse than its best: some gains take two
 * perturbations. */
static const double TOLERATED_LOSS = 20;

/* A random one of the types that may change; S, too, if a body names it. ID_NONE if none may. */
static symbol_id random_type(searcher *c)
{
    const grammar *g = c->trial->grammar;
    symbol_id chosen = ID_NONE;
    uint32_t seen = 0;
    for (symbol_id id = 0; id < g->symbols.count; id++) {
        const symbol_counts *counts = &g->symbols.at[id].counts;
        if (counts->rules && counts->mentions && !type_is_pinned(g, id) &&
            !random_below(&c->random, ++seen))
            chosen = id;
    }
    return chosen;
}

static bool is_word_class(const grammar *g, symbol_id type)
{
    for_rules_of (id, g, type)
        if (!rule_is_lexical(&g->rules.at[id]))
            return false;
    return true;
}

static void dissolve_some(searcher *c)
{
    for (uint32_t count = 1 + random_below(&c->random, MOST_DISSOLVED); count > 0; count--) {
        symbol_id type = random_type(c);
        if (type != ID_NONE && is_word_class(c->trial->grammar, type))
            type = random_type(c);
        if (type != ID_NONE)
            dissolve_type(c, type);
    }
}

static void merge_two(searcher *c)
{
    symbol_id type = random_type(c), other = random_type(c);
    if (type != other)
        searcher_make(c, &(move){.kind = MOVE_MERGE, .type = type, .other = other});
}

/* One of the moves that lose least. */
static void force_move(searcher *c)
{
    region *scratch = region_child(c->memory);
    move_list moves = propose_moves(c, scratch);
    size_t kept = 0;
    for_each (m, &moves) {
        searcher_forecast(c, m);
        m->rank = m->gain;
        if (m->gain != 0)
            moves.at[kept++] = *m;
    }
    moves_sort(moves.at, kept);
    double draw = random_fraction(&c->random);
    if (kept)
        searcher_make(c, &moves.at[(size_t)(draw * draw * (double)kept)]);
    region_close(scratch);
}

/* Forgets the sentences that use most of the rare phrase rules, and derives them by what is left.
 */
static void relearn_rare(searcher *c)
{
    model *m = c->trial;
    const grammar *g = m->grammar;
    bool *doomed = NEW(c->memory, bool, g->rules.count);
    int64_t most = (int64_t)1 << random_below(&c->random, RARITY_DOUBLINGS);
    for_each (r, &g->rules)
        doomed[r - g->rules.at] =
            !rule_is_lexical(r) && r->frequency <= most && random_below(&c->random, 4);
    for (sentence_id id = 0; id < m->sentences.count; id++) {
        c->work += m->sentences.at[id].tree.length;
        if (uses_any(m->sentences.at[id].tree, doomed))
            model_derive(m, id, (derivation){0});
    }
    region_free(doomed);
    derive_admitted(c);
}

/* Sentences that the move did not touch may have better derivations by its new rule. */
static void force_move_and_reparse(searcher *c)
{
    force_move(c);
    searcher_refresh(c);
    reparse(c);
}

static void make_classes(searcher *c)
{
    class_by_neighbours(c, random_fraction(&c->random));
}

/* Descends as if the corpus had come several times, which pays for finer distinctions. */
static void overfit(searcher *c)
{
    for (sentence_id id = 0; id < c->trial->sentences.count; id++)
        trial_set_count(c->trial, id, c->trial->sentences.at[id].count * OVERFIT_COPIES);
    descend(c);
    for (sentence_id id = 0; id < c->trial->sentences.count; id++)
        trial_set_count(c->trial, id, c->trial->sentences.at[id].count / OVERFIT_COPIES);
}

typedef void perturbation(searcher *c);

/* Dissolving pays most often, so it comes twice. */
static perturbation *const PERTURBATIONS[] = {
    dissolve_some,          merge_two,  split_by_hidden_labels,
    force_move_and_reparse, overfit,    relearn_rare,
    dissolve_some,          force_move, make_classes};

void improve(searcher *c, unsigned patience, uint64_t budget)
{
    model *best = trial_copy(c->memory, c->trial);
    uint64_t whole_budget = c->budget;
    c->budget = MIN(c->budget, c->work + budget);
    uint32_t turn = random_below(&c->random, COUNT_OF(PERTURBATIONS));
    for (unsigned failures = 0; failures < patience && !searcher_is_spent(c); failures++) {
        searcher_vary_bias(c);
        PERTURBATIONS[turn++ % COUNT_OF(PERTURBATIONS)](c);
        searcher_refresh(c);
        descend(c);
        double gain = model_bits(best) - model_bits(c->trial);
        if (gain > LEAST_GAIN) {
            if (gain > CLEAR_GAIN) {
                settle(c);
                failures = 0;
            }
            trial_close(best);
            best = trial_copy(c->memory, c->trial);
        } else if (gain < -TOLERATED_LOSS) {
            searcher_restart(c, best);
        }
    }
    searcher_restart(c, best);
    trial_close(best);
    c->budget = whole_budget;
}
