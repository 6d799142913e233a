/* Measures how new a batch was to the grammar before it, while the commit is being written. */
#ifndef STORE_NOVELTY_H
#define STORE_NOVELTY_H

#include "store/commit.h"

typedef struct novelty_survey novelty_survey;

/* Call it once the batch is learned and the set reconciled. It copies what it needs into a
 * child of `memory`. `arrivals` are the batch's sentences in order, repeats included. */
novelty_survey *novelty_begin(region *memory, const working_set *set, const id_list *arrivals,
                              unsigned threads);
const novelty *novelty_finish(novelty_survey *survey);

#endif
