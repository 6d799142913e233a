/* What the two expansions of language.h share. */
#ifndef GRAMMAR_LANGUAGE_HELPERS_H
#define GRAMMAR_LANGUAGE_HELPERS_H

#include "grammar/grammar.h"

static inline symbol_id add_helper(grammar *g, const char *name, openness open)
{
    symbol_id helper = grammar_new_type(g);
    g->symbols.at[helper].text = name;
    grammar_set_traits(g, helper, (type_traits){.helper = true, .open = open});
    return helper;
}

/* `second` is ID_NONE for a body of one symbol. */
static inline void add_helper_rule(grammar *g, symbol_id head, symbol_id first, symbol_id second,
                                   double weight)
{
    const symbol_id body[] = {first, second};
    grammar_count(g, grammar_rule(g, head, body, second == ID_NONE ? 1 : 2), 0, weight);
}

/* Adds the new bodies of one closed type. */
void expand_bodies(grammar *g, symbol_id type, region *scratch);
/* Adds the new members of the listed open types. */
void expand_members(grammar *g, const id_list *types, region *scratch);

#endif
