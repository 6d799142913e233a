/* The general search for the shortest grammar: for formal languages, commands and logs. Budgets
 * are counted in work, so a result depends on neither the machine nor the number of threads. */
#ifndef LEARN_SEARCH_SEARCH_H
#define LEARN_SEARCH_SEARCH_H

#include "learn/revision.h"

/* Gives a draft the best derivations found; those that it has, if any, are one start. Of the
 * options it reads effort, seed and threads. */
void search_improve(region *scratch, model *draft, const gs_learn_options *options);
/* Derives a draft of a few thousand tokens by one short descent. */
void search_briefly(region *scratch, model *draft, uint64_t seed);

/* Whether `after` saves enough bits to be worth changing the types that users know. */
bool search_gains(const model *before, const model *after);

/* Derives a later batch; rules with priors stay. False if it is to be learned afresh instead: then
 * only the sentences that the grammar explains are derived. */
bool search_extend(region *scratch, revision *next, restart policy,
                   const gs_learn_options *options);

#endif
