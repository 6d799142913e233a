/* Derives any number of sentences at a cost that follows their size, not the model's. */
#ifndef LEARN_SEARCH_ABSORB_H
#define LEARN_SEARCH_ABSORB_H

#include "grammar/model.h"

/* Derives those of `pending` that the grammar explains, new values in its slots aside, and leaves
 * the rest listed. It skips sentences that have a derivation. */
void absorb_explained(region *scratch, model *m, id_list *pending, unsigned threads);

/* Derives all of `pending`, learning rules for them. The rules that `m` has stay as they are, so it
 * may be a working set. */
void absorb(region *scratch, model *m, id_list *pending, const gs_learn_options *options);

#endif
