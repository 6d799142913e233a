/* e-GRIDS (Petasis et al., 2004): a beam search for the grammar of least model length. */
#ifndef LEARN_EGRIDS_EGRIDS_H
#define LEARN_EGRIDS_EGRIDS_H

#include "learn/revision.h"

void egrids_learn(region *scratch, revision *next, const gs_learn_options *options);

/* The paper's GDL and DDL, of a whole grammar. */
description_length egrids_measure(const grammar *g);

/* A draft of the whole corpus in the paper's form, where a word is always alone in its rule. It
 * holds the stored grammar, unless this is a rebuild, and a rule for each sentence outside it. */
model *egrids_initial(region *memory, const revision *next);

/* Returns the best model found, refreshed. `initial` has a child of `memory` to itself, which the
 * search may close. */
model *egrids_search(region *memory, model *initial, const gs_learn_options *options);

#endif
