/* Adds up a type's members over the runs, many times faster than the view `members` can. */
#ifndef STORE_TALLIES_MEMBERS_H
#define STORE_TALLIES_MEMBERS_H

#include "store/records.h"
#include "store/tallies/tally.h"

/* The `limit` commonest members of a stored type in the newest version, commonest first and then by
 * their bytes. With `only_words`, of those that are one word. */
counted_texts members_commonest(gs_store *store, region *memory, uint32_t type, bool only_words,
                                size_t limit);
/* All of them, in no order. */
counted_texts members_all(gs_store *store, region *memory, uint32_t type);

/* Leaves one entry for each type's phrase whose frequencies do not cancel out, in no order. */
void phrases_add_up(gs_store *store, region *memory, tally *phrases);

#endif
