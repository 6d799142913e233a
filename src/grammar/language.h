/* Writes out, as helper types and rules, what the spellings of types add to the language, so that
 * the parser, the generator and the exports need know nothing of spellings.
 *
 * A closed type with a spelling also derives any body whose steps, from one symbol to the next,
 * are well attested among its rules. The helpers are the states of an automaton:
 *
 *     K -> _K_0    _K_0 -> add _K_1    _K_1 -> T7 _K_2    _K_2 -> to _K_3 ...
 *
 * An open type with a spelling also takes new members of several words. */
#ifndef GRAMMAR_LANGUAGE_H
#define GRAMMAR_LANGUAGE_H

#include "grammar/model.h"

typedef enum {
    SEEN_MEMBERS, /* to generate and export: open types keep the members that they have */
    NEW_MEMBERS   /* to parse. Their odds are too small to alter those of anything else. */
} open_members;

/* Expands a grammar that is no longer learned from or stored, once. It need not hold its rules of
 * one word, if its types' counts cover them. Ids stay, and so do frequencies: odds are moved by
 * priors. An added helper has no origin. */
void language_expand(grammar *g, open_members members);

/* A helper through which the open types of one category take each other's members. Trees leave out
 * all that is below it. */
static inline bool lends_members(const symbol *type)
{
    return type->traits.helper && type->traits.category;
}

/* The way back. Replaces `flat` with the derivation that `tree`, a whole one in an expanded
 * grammar, has in `stored`: each added helper's children take its place, and each GUESSED_RULE,
 * with its type from `guesses`, becomes a rule. `words` is the sentence in `stored`, whose ids for
 * types are those of `expanded`. The rules that it adds have no frequency yet. */
void language_flatten(const grammar *expanded, derivation tree, const symbol_id *guesses,
                      const symbol_id *words, grammar *stored, region *memory, id_list *flat);

#endif
