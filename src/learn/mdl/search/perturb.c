#include <math.h>

#include "learn/mdl/search/climber.h"

/* A random one of the types that may change; S, too, if a body names it. ID_NONE if none may. */
static symbol_id random_type(climber *c)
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

static void dissolve_some(climber *c)
{
    for (uint32_t count = 1 + random_below(&c->random, 3); count > 0; count--) {
        symbol_id type = random_type(c);
        if (type != ID_NONE && is_word_class(c->trial->grammar, type))
            type = random_type(c);
        if (type != ID_NONE)
            dissolve_type(c, type);
    }
}

static void merge_two(climber *c)
{
    symbol_id type = random_type(c), other = random_type(c);
    if (type != other)
        climber_make(c, &(move){.kind = MOVE_MERGE, .type = type, .other = other});
}

/* One of the moves that lose least. */
static void force_move(climber *c)
{
    region *scratch = region_child(c->memory);
    move_list moves = propose_moves(c, scratch);
    size_t kept = 0;
    for_each (m, &moves) {
        climber_forecast(c, m);
        m->rank = m->gain;
        if (m->gain != 0)
            moves.at[kept++] = *m;
    }
    moves_sort(moves.at, kept);
    double draw = random_fraction(&c->random);
    if (kept)
        climber_make(c, &moves.at[(size_t)(draw * draw * (double)kept)]);
    region_close(scratch);
}

/* Forgets the sentences that use some rare phrase rules, and derives them by what is left. */
static void relearn_rare(climber *c)
{
    model *m = c->trial;
    const grammar *g = m->grammar;
    region *scratch = region_child(c->memory);
    bool *doomed = NEW(scratch, bool, g->rules.count);
    int64_t most = (int64_t)1 << random_below(&c->random, 6);
    for_each (r, &g->rules)
        doomed[r - g->rules.at] =
            !rule_is_lexical(r) && r->frequency <= most && random_below(&c->random, 4);
    for (sentence_id id = 0; id < m->sentences.count; id++) {
        derivation tree = m->sentences.at[id].tree;
        uint32_t i = 0;
        while (i < tree.length && !doomed[tree.rules[i]])
            i++;
        if (i < tree.length)
            model_derive(m, id, (derivation){0});
        c->work += tree.length;
    }
    derive_admitted(c);
    region_close(scratch);
}

static void reparse_kick(climber *c)
{
    force_move(c);
    climber_refresh(c);
    reparse_always(c);
}

static void classes_kick(climber *c)
{
    class_by_neighbours(c, 2 + 6 * random_fraction(&c->random));
}

static void inflate(climber *c)
{
    for (sentence_id id = 0; id < c->trial->sentences.count; id++)
        trial_set_count(c->trial, id, c->trial->sentences.at[id].count * 4);
    descend(c);
    for (sentence_id id = 0; id < c->trial->sentences.count; id++)
        trial_set_count(c->trial, id, c->trial->sentences.at[id].count / 4);
}

int perturb(climber *c)
{
    static void (*const KICKS[])(climber *) = {dissolve_some, dissolve_some, merge_two,
                                               force_move,    relearn_rare,  split_by_hidden_labels,
                                               reparse_kick,  classes_kick,  inflate};
    int k = random_below(&c->random, COUNT_OF(KICKS));
    KICKS[k](c);
    climber_refresh(c);
    return k;
}
