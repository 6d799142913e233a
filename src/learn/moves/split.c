/* Split and nest: some of a type's sites get a type of their own. */
#include <math.h>

#include "learn/moves/reshape.h"
#include "learn/search/pieces.h"

enum { SPLIT_SEEDS = 2, SPLIT_ROUNDS = 3 };
/* A slot has at least this share of its words to itself. */
static const double OWN_SHARE = 0.9;
/* The count that each side of a split grants to a rule that it has not seen. */
static const double UNSEEN_USES = 0.02;

static void tally_side(reshaping *u, const site *place, int sign, int64_t totals[2])
{
    for (const expansion *e = place->expansions; e < place->expansions + place->count; e++)
        u->sides[e->child][place->chosen] += sign * e->uses;
    totals[place->chosen] += sign * place->uses;
    u->searcher->work += 2 * place->count;
}

/* The bits of a site's expansions, by the frequencies of one side. */
static double bits_on_side(reshaping *u, const site *place, const int64_t totals[2], bool side)
{
    double bits = (double)place->uses * log2((double)(totals[side] + place->uses));
    for (const expansion *e = place->expansions; e < place->expansions + place->count; e++)
        bits -= (double)e->uses * log2((double)u->sides[e->child][side] +
                                       (u->sides[e->child][side] ? 1 : UNSEEN_USES) * e->uses);
    u->searcher->work += 4 * place->count;
    return bits;
}

/* Moves each site but the seed to the side that predicts it better. */
static void grow_split(reshaping *u, site_list *sites, const site *seed)
{
    int64_t totals[2] = {0};
    for_each (place, sites) {
        place->chosen = place == seed;
        tally_side(u, place, 1, totals);
    }
    bool moved = sites->count > 2;
    for (int round = 0; round < SPLIT_ROUNDS && moved; round++) {
        moved = false;
        for_each (place, sites) {
            if (place == seed || totals[place->chosen] == place->uses)
                continue;
            tally_side(u, place, -1, totals);
            bool side =
                bits_on_side(u, place, totals, true) < bits_on_side(u, place, totals, false);
            moved |= side != place->chosen;
            place->chosen = side;
            tally_side(u, place, 1, totals);
        }
    }
    for_each (place, sites)
        tally_side(u, place, -1, totals);
}

/* Chooses the sites that use no rule but those that the chosen ones use. Returns whether that
 * leaves some rule out. */
static bool choose_subsets(reshaping *u, site_list *sites)
{
    uint32_t used = 0;
    for_each (place, sites)
        for (uint32_t i = 0; i < place->count && place->chosen; i++)
            used += !u->sides[place->expansions[i].child][true]++;
    for_each (place, sites) {
        uint32_t i = 0;
        while (i < place->count && u->sides[place->expansions[i].child][true])
            i++;
        place->chosen = i == place->count && !place->fixed;
        u->searcher->work += 3 * place->count;
    }
    for_each (place, sites)
        for (uint32_t i = 0; i < place->count; i++)
            u->sides[place->expansions[i].child][true] = 0;
    return used > 1 && used < u->searcher->trial->grammar->symbols.at[sites->type].counts.rules;
}

static void consider_sides(reshaping *u, site_list *sites, const site *seed)
{
    grow_split(u, sites, seed);
    bool flip = vec_last(sites).fixed && vec_last(sites).chosen;
    for_each (place, sites)
        place->chosen = place->chosen != flip && !place->fixed;
    consider_choice(u, sites, RESHAPE_SPLIT);
    if (type_is_pinned(u->searcher->trial->grammar, sites->type))
        return;
    if (choose_subsets(u, sites))
        consider_choice(u, sites, RESHAPE_NEST);
    choose_site(sites, seed);
    if (choose_subsets(u, sites))
        consider_choice(u, sites, RESHAPE_NEST);
}

/* The bits that a site wastes by sharing the type's frequencies. */
static double misfit(const grammar *g, symbol_id type, const site *place)
{
    double bits = 0, scale = (double)g->symbols.at[type].counts.uses / (double)place->uses;
    for (const expansion *e = place->expansions; e < place->expansions + place->count; e++)
        bits += (double)e->uses *
                log2(scale * (double)e->uses / (double)g->rules.at[e->child].frequency);
    return bits;
}

void consider_splitting(reshaping *u, site_list *sites)
{
    const grammar *g = u->searcher->trial->grammar;
    const site *seeds[SPLIT_SEEDS] = {0};
    double worst[SPLIT_SEEDS] = {0};
    for_each (place, sites) {
        double bits = misfit(g, sites->type, place);
        int rank = SPLIT_SEEDS;
        for (; rank > 0 && bits > worst[rank - 1]; rank--)
            if (rank < SPLIT_SEEDS)
                seeds[rank] = seeds[rank - 1], worst[rank] = worst[rank - 1];
        if (rank < SPLIT_SEEDS)
            seeds[rank] = place, worst[rank] = bits;
        u->searcher->work += 4 * place->count;
    }
    for (size_t i = 0; i < SPLIT_SEEDS && seeds[i]; i++)
        consider_sides(u, sites, seeds[i]);
}

/* Whether the site takes many words, nearly all of which no other site does. */
static bool is_slot(const grammar *g, const site *place)
{
    uint32_t own = 0;
    for (const expansion *e = place->expansions; e < place->expansions + place->count; e++)
        own +=
            rule_is_lexical(&g->rules.at[e->child]) && g->rules.at[e->child].frequency == e->uses;
    return !place->fixed && own >= RULES_OF_A_SLOT && own >= OWN_SHARE * place->count;
}

static bool separate_one_slot(searcher *c, site_list *sites)
{
    const grammar *g = c->trial->grammar;
    for_each (place, sites)
        if (place->count + RULES_OF_A_SLOT <= g->symbols.at[sites->type].counts.rules &&
            is_slot(g, place)) {
            choose_site(sites, place);
            sites_reshape(c, sites, RESHAPE_SPLIT);
            return true;
        }
    return false;
}

void separate_slots(searcher *c)
{
    const grammar *g = c->trial->grammar;
    for (bool changed = true; changed && !searcher_is_spent(c);) {
        region *scratch = region_child(c->memory);
        site_census census = sites_count(c, scratch);
        changed = false;
        for (symbol_id type = (symbol_id)g->symbols.count; --type > START_SYMBOL;)
            if (sites_are_current(&census, &census.of_type[type], g))
                changed |= separate_one_slot(c, &census.of_type[type]);
        region_close(scratch);
    }
}
