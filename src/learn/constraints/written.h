/* The written rules of a whole model: those that have priors. */
#ifndef LEARN_CONSTRAINTS_WRITTEN_H
#define LEARN_CONSTRAINTS_WRITTEN_H

#include "grammar/model.h"

/* Gives each sentence that the written rules derive such a derivation: its present or its stored
 * one, if that will do. The others stay as they are. */
void derive_by_written_rules(region *scratch, model *m);
/* The tokens of those others. */
int64_t tokens_beyond_written_rules(region *scratch, const model *m);

#endif
