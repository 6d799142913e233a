/* A trial is a model that is cheap to copy. It shares its draft's words and sentences under the
 * same ids, and cannot look either up. A sentence that it has not admitted has a count of zero. */
#ifndef LEARN_SEARCH_TRIAL_H
#define LEARN_SEARCH_TRIAL_H

#include "grammar/score.h"
#include "grammar/transfer.h"

/* A copy of a refreshed draft or trial, with only the live rules, in a child of `memory` that is
 * its own. Symbols that have an origin, and words, keep their ids. */
model *trial_copy(region *memory, const model *m);
void trial_close(model *trial);

/* Sets a sentence's count; at zero it loses its derivation. */
void trial_set_count(model *trial, sentence_id id, int64_t count);
/* Gives the model that the trial's draft came from the trial's derivations. */
void trial_graft(model *into, const model *trial, region *scratch);

/* What a start knows about likely rules: bits that each live rule costs besides the score's. */
typedef struct body_prior {
    double (*bits)(const void *context, const rule *r);
    const void *context;
} body_prior;

static inline double prior_bits(const grammar *g, const rule *r)
{
    return g->body_prior ? g->body_prior->bits(g->body_prior->context, r) : 0;
}

/* What the search makes as small as it can. */
double model_bits(const model *m);

/* `rules` has a flag for each rule. */
static inline bool uses_any(derivation tree, const bool *rules)
{
    for (uint32_t i = 0; i < tree.length; i++)
        if (rules[tree.rules[i]])
            return true;
    return false;
}

/* Rules with priors were written by the user, or are used by sentences outside the draft. No move
 * rewrites them, so their types keep their names too. */
static inline bool rule_is_pinned(const rule *r)
{
    return r->prior > 0;
}

static inline bool type_is_pinned(const grammar *g, symbol_id type)
{
    return g->symbols.at[type].counts.prior > 0;
}

#endif
