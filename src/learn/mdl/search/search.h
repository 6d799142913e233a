/* The general search for the shortest grammar: for formal languages, commands and logs. Budgets
 * are counted in work, so a result depends on neither the machine nor the number of threads. */
#ifndef LEARN_MDL_SEARCH_SEARCH_H
#define LEARN_MDL_SEARCH_SEARCH_H

#include "learn/revision.h"

/* The best model found for a draft's sentences, whose derivations, if any, are one start. Words and
 * sentences keep their ids and origins. Of the options it reads effort, seed and threads. */
model *search_grammar(region *memory, const model *draft, const gs_learn_options *options);

typedef struct {
    double bits;      /* of the model found, under the adaptive score */
    double flat_bits; /* of one rule for each sentence */
    double regular;   /* the share of distinct sentences that use no one-off phrase rule */
} search_outlook;

/* What one short descent makes of a draft of a few thousand tokens. */
search_outlook search_probe(region *scratch, const model *draft, uint64_t seed);

/* Learns a whole batch of any size, first or later, or rebuilds. Rules with priors stay. */
void search_learn(region *scratch, revision *next, const gs_learn_options *options);

#endif
