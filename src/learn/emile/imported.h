/* EMILE finds its rules afresh for each batch, so an imported grammar is kept beside them. */
#ifndef LEARN_EMILE_IMPORTED_H
#define LEARN_EMILE_IMPORTED_H

#include "grammar/model.h"

/* Gives a refreshed draft of the whole of `stored` the rules that have priors there, and derives by
 * them each sentence that they can. */
void keep_imported_rules(region *memory, const model *stored, model *draft);

#endif
