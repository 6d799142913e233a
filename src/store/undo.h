/* Takes corrections back. */
#ifndef STORE_UNDO_H
#define STORE_UNDO_H

#include "store/working_set.h"

/* Ends the corrections that each text names: a number, or a run such as "3..7". Prepares the
 * revision: from the version before them if nothing was learned since, and else to be rebuilt. */
void corrections_undo(working_set *set, const char *const *numbers, size_t count);

#endif
