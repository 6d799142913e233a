/* Frames and slots from marked examples.
 *
 * The frames start analyses the corpus unaided. A tagger learns the examples' slots from the words
 * and that analysis, and marks every sentence. Each is then cut anew by the counts of all the
 * others, which spreads a value from where it is plain to where it is not. Only the grammar is
 * kept. */
#ifndef LEARN_EXAMPLES_EXAMPLES_H
#define LEARN_EXAMPLES_EXAMPLES_H

#include "learn/starts/start.h"

/* Whether the revision's examples mark any slot, in text that frames can describe. */
bool examples_apply(const revision *next);
/* As FRAMES_START.analyse, for a draft of all of the revision. Each slot's type has the revision's
 * for its origin, and a label, so that adoption keeps it. */
void examples_analyse(region *scratch, const revision *next, model *draft, const start_task *task);

#endif
