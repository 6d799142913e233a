/* e-GRIDS without forecasts, as GRIDS searched: every child grammar is built and measured. */
#ifndef TESTS_SUPPORT_EXHAUSTIVE_H
#define TESTS_SUPPORT_EXHAUSTIVE_H

#include "learn/egrids/operators.h"

/* The operator's best move on a refreshed model. Its `change` is infinite if there is none. */
move exhaustive_best_move(region *memory, const model *m, operator_kind kind);
/* Runs the three modes with a beam of one. */
void exhaustive_search(region *memory, model *m);

#endif
