/* Inline: a type's nodes are spliced into their parents, at one site or at all. */
#include "grammar/reshape.h"
#include "learn/moves/reshape.h"

enum { MOST_INLINED_RULES = 12 }; /* at one site of several; more would hardly pay */

/* Inlining one site can pay only if it uses few of the type's rules, or rules of its own. */
static bool is_special(const grammar *g, const site *place, uint32_t rules)
{
    if (place->fixed || place->count > MOST_INLINED_RULES)
        return false;
    return place->count <= 3 || (place->count < rules && g->rules.at[place->parent].length <= 2);
}

void consider_inlining(reshaping *u, site_list *sites)
{
    const grammar *g = u->searcher->trial->grammar;
    uint32_t rules = g->symbols.at[sites->type].counts.rules;
    if (sites->type != START_SYMBOL && (rules <= 2 || sites->count <= 2)) {
        choose_site(sites, NULL);
        consider_choice(u, sites, RESHAPE_INLINE);
    }
    for_each (place, sites)
        place->chosen = false;
    for_each (place, sites) {
        if (rules == 1 || sites->count == 1 || !is_special(g, place, rules) ||
            (place->uses == 1 && g->rules.at[place->expansions->child].frequency > 1))
            continue;
        place->chosen = true;
        consider_choice(u, sites, RESHAPE_INLINE);
        place->chosen = false;
    }
    u->searcher->work += sites->count * sites->count / 8;
}

static symbol_id splice_always(const void *context, inner_node node)
{
    (void)context, (void)node;
    return SPLICED;
}

void dissolve_type(searcher *c, symbol_id type)
{
    c->work += 8 * model_reshape(c->trial, type, splice_always, NULL);
}
