/* Small grammars and corpora written as text, and the invariants that every model keeps. */
#ifndef TESTS_SUPPORT_MODELS_H
#define TESTS_SUPPORT_MODELS_H

#include "learn/revision.h"

/* The ids of the words in `text`, which spaces separate. */
id_list words_of(region *memory, grammar *g, const char *text);
/* Adds each line of `lines` to the batch. */
void add_lines(revision *next, const char *lines);
/* Each sentence is derived, and each count equals a recount from the derivations. */
void assert_consistent(region *memory, const model *m);

#endif
