/* Chooses the sites at which to inline or split a type. */
#include "learn/moves/reshape.h"

static reshaping reshaping_begin(searcher *c)
{
    const grammar *g = c->trial->grammar;
    region *memory = region_child(c->memory);
    site_census census = sites_count(c, memory);
    return (reshaping){.searcher = c,
                       .memory = memory,
                       .census = census,
                       .sides = region_alloc(memory, g->rules.count, sizeof(int64_t[2])),
                       .best_choice = NEW(memory, bool, census.count)};
}

void consider_choice(reshaping *u, const site_list *sites, reshape_kind kind)
{
    double gain = sites_forecast(u->searcher, sites, kind);
    if (gain <= u->best_gain)
        return;
    u->best_gain = gain;
    u->best_kind = kind;
    for (size_t i = 0; i < sites->count; i++)
        u->best_choice[i] = sites->at[i].chosen;
}

void choose_site(site_list *sites, const site *only)
{
    for_each (place, sites)
        place->chosen = !place->fixed && (!only || place == only);
}

static void make_best(reshaping *u, site_list *sites)
{
    for (size_t i = 0; i < sites->count; i++)
        sites->at[i].chosen = u->best_choice[i];
    sites_reshape(u->searcher, sites, u->best_kind);
}

static bool can_split(const grammar *g, const site_list *sites)
{
    return sites->count > 1 && g->symbols.at[sites->type].counts.rules > 1;
}

bool reshape_types(searcher *c)
{
    const grammar *g = c->trial->grammar;
    reshaping u = reshaping_begin(c);
    bool changed = false;
    for (symbol_id type = (symbol_id)g->symbols.count; type-- > 0 && !searcher_is_spent(c);) {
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
