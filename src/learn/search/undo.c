/* Chooses the sites at which to inline or split a type. */
#include <math.h>

#include "grammar/reshape.h"
#include "learn/search/pieces.h"
#include "learn/search/sites.h"

enum {
    MOST_INLINED_RULES = 12, /* at one site of several; more would hardly pay */
    SPLIT_SEEDS = 2,
    SPLIT_ROUNDS = 3
};
/* A slot has at least this share of its words to itself. */
static const double OWN_SHARE = 0.9;
/* The count that each side of a split grants to a rule that it has not seen. */
static const double UNSEEN_USES = 0.02;

typedef struct {
    climber *climber;
    region *memory;
    site_census census;
    int64_t (*sides)[2]; /* by rule: its uses at the other sites and at the chosen ones */
    bool *best_choice;   /* by site of the type at hand */
    double best_gain;
    reshape_kind best_kind;
} undoing;

static undoing undoing_begin(climber *c)
{
    const grammar *g = c->trial->grammar;
    region *memory = region_child(c->memory);
    site_census census = sites_count(c, memory);
    return (undoing){.climber = c,
                     .memory = memory,
                     .census = census,
                     .sides = region_alloc(memory, g->rules.count, sizeof(int64_t[2])),
                     .best_choice = NEW(memory, bool, census.count)};
}

static void consider(undoing *u, const site_list *sites, reshape_kind kind)
{
    double gain = sites_forecast(u->climber, sites, kind);
    if (gain <= u->best_gain)
        return;
    u->best_gain = gain;
    u->best_kind = kind;
    for (size_t i = 0; i < sites->count; i++)
        u->best_choice[i] = sites->at[i].chosen;
}

/* `only` may be NULL, for all. */
static void choose(site_list *sites, const site *only)
{
    for_each (place, sites)
        place->chosen = !place->fixed && (!only || place == only);
}

/* Inlining one site can pay only if it uses few of the type's rules, or rules of its own. */
static bool is_special(const grammar *g, const site *place, uint32_t rules)
{
    if (place->fixed || place->count > MOST_INLINED_RULES)
        return false;
    return place->count <= 3 || (place->count < rules && g->rules.at[place->parent].length <= 2);
}

static void consider_inlining(undoing *u, site_list *sites)
{
    const grammar *g = u->climber->trial->grammar;
    uint32_t rules = g->symbols.at[sites->type].counts.rules;
    if (sites->type != START_SYMBOL && (rules <= 2 || sites->count <= 2)) {
        choose(sites, NULL);
        consider(u, sites, RESHAPE_INLINE);
    }
    for_each (place, sites)
        place->chosen = false;
    for_each (place, sites) {
        if (rules == 1 || sites->count == 1 || !is_special(g, place, rules) ||
            (place->uses == 1 && g->rules.at[place->expansions->child].frequency > 1))
            continue;
        place->chosen = true;
        consider(u, sites, RESHAPE_INLINE);
        place->chosen = false;
    }
    u->climber->work += sites->count * sites->count / 8;
}

static void tally_side(undoing *u, const site *place, int sign, int64_t totals[2])
{
    for (const expansion *e = place->expansions; e < place->expansions + place->count; e++)
        u->sides[e->child][place->chosen] += sign * e->uses;
    totals[place->chosen] += sign * place->uses;
    u->climber->work += 2 * place->count;
}

/* The bits of a site's expansions, by the frequencies of one side. */
static double bits_on_side(undoing *u, const site *place, const int64_t totals[2], bool side)
{
    double bits = (double)place->uses * log2((double)(totals[side] + place->uses));
    for (const expansion *e = place->expansions; e < place->expansions + place->count; e++)
        bits -= (double)e->uses * log2((double)u->sides[e->child][side] +
                                       (u->sides[e->child][side] ? 1 : UNSEEN_USES) * e->uses);
    u->climber->work += 4 * place->count;
    return bits;
}

/* Moves each site but the seed to the side that predicts it better. */
static void grow_split(undoing *u, site_list *sites, const site *seed)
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
static bool choose_subsets(undoing *u, site_list *sites)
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
        u->climber->work += 3 * place->count;
    }
    for_each (place, sites)
        for (uint32_t i = 0; i < place->count; i++)
            u->sides[place->expansions[i].child][true] = 0;
    return used > 1 && used < u->climber->trial->grammar->symbols.at[sites->type].counts.rules;
}

static void consider_sides(undoing *u, site_list *sites, const site *seed)
{
    grow_split(u, sites, seed);
    bool flip = vec_last(sites).fixed && vec_last(sites).chosen;
    for_each (place, sites)
        place->chosen = place->chosen != flip && !place->fixed;
    consider(u, sites, RESHAPE_SPLIT);
    if (type_is_pinned(u->climber->trial->grammar, sites->type))
        return;
    if (choose_subsets(u, sites))
        consider(u, sites, RESHAPE_NEST);
    choose(sites, seed);
    if (choose_subsets(u, sites))
        consider(u, sites, RESHAPE_NEST);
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

static void consider_splitting(undoing *u, site_list *sites)
{
    const grammar *g = u->climber->trial->grammar;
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
        u->climber->work += 4 * place->count;
    }
    for (size_t i = 0; i < SPLIT_SEEDS && seeds[i]; i++)
        consider_sides(u, sites, seeds[i]);
}

static void make_best(undoing *u, site_list *sites)
{
    for (size_t i = 0; i < sites->count; i++)
        sites->at[i].chosen = u->best_choice[i];
    sites_reshape(u->climber, sites, u->best_kind);
}

static bool can_split(const grammar *g, const site_list *sites)
{
    return sites->count > 1 && g->symbols.at[sites->type].counts.rules > 1;
}

bool reshape_types(climber *c)
{
    const grammar *g = c->trial->grammar;
    undoing u = undoing_begin(c);
    bool changed = false;
    for (symbol_id type = (symbol_id)g->symbols.count; type-- > 0 && !climber_is_spent(c);) {
        site_list *sites = &u.census.of_type[type];
        if (!sites->count || !sites_are_current(&u.census, sites, g))
            continue;
        u.best_gain = LEAST_GAIN;
        consider_inlining(&u, sites);
        if (can_split(g, sites))
            consider_splitting(&u, sites);
        if (u.best_gain > LEAST_GAIN) {
            make_best(&u, sites);
            changed = true;
        }
    }
    region_close(u.memory);
    return changed;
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

static bool separate_one_slot(climber *c, site_list *sites)
{
    const grammar *g = c->trial->grammar;
    for_each (place, sites)
        if (place->count + RULES_OF_A_SLOT <= g->symbols.at[sites->type].counts.rules &&
            is_slot(g, place)) {
            choose(sites, place);
            sites_reshape(c, sites, RESHAPE_SPLIT);
            return true;
        }
    return false;
}

void separate_slots(climber *c)
{
    const grammar *g = c->trial->grammar;
    for (bool changed = true; changed && !climber_is_spent(c);) {
        region *scratch = region_child(c->memory);
        site_census census = sites_count(c, scratch);
        changed = false;
        for (symbol_id type = (symbol_id)g->symbols.count; --type > START_SYMBOL;)
            if (sites_are_current(&census, &census.of_type[type], g))
                changed |= separate_one_slot(c, &census.of_type[type]);
        region_close(scratch);
    }
}

static symbol_id splice_always(const void *context, inner_node node)
{
    (void)context, (void)node;
    return SPLICED;
}

void dissolve_type(climber *c, symbol_id type)
{
    c->work += 8 * model_reshape(c->trial, type, splice_always, NULL);
}
