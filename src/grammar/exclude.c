#include "grammar/exclude.h"

#include "grammar/parser.h"

/* Each round ends one way to derive each exclusion. The parser keeps out by name what is left. */
enum { MOST_ROUNDS = 8 };

static bool is_step(const grammar *g, const rule *r)
{
    const symbol *head = &g->symbols.at[r->head];
    return head->traits.helper && head->origin == ID_NONE && !head->traits.open &&
           !head->traits.category;
}

/* False if the derivation takes no step of a spelling. */
static bool drop_weakest_step(grammar *g, derivation tree)
{
    const rule *weakest = NULL;
    for (uint32_t i = 0; i < tree.length; i++) {
        const rule *r = &g->rules.at[tree.rules[i]];
        if (is_step(g, r) && (!weakest || r->prior < weakest->prior))
            weakest = r;
    }
    if (weakest)
        grammar_count(g, (rule_id)(weakest - g->rules.at), 0, -weakest->prior);
    return weakest != NULL;
}

void language_exclude(grammar *g)
{
    exclusion_list excluded = g->exclusions;
    bool changed = false;
    for_each (barred, &excluded)
        changed |= barred->type == START_SYMBOL;
    g->exclusions = (exclusion_list){0};
    for (int round = 0; changed && round < MOST_ROUNDS; round++) {
        region *scratch = region_child(g->memory);
        chart *c = chart_new(scratch, parser_new(scratch, g));
        changed = false;
        for_each (barred, &excluded) {
            if (barred->type != START_SYMBOL)
                continue;
            parse_result result =
                parse_whole(c, START_SYMBOL, barred->words, barred->length, ID_NONE);
            changed |= result.full && drop_weakest_step(g, result.pieces[0].tree);
        }
        region_close(scratch);
    }
    g->exclusions = excluded;
}
