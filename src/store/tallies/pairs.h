/* The stored EMILE pairs: short expressions in the contexts that hold more than one of them. */
#ifndef STORE_TALLIES_PAIRS_H
#define STORE_TALLIES_PAIRS_H

#include "store/sql.h"
#include "store/tallies/tally.h"

/* The store's longest expression in a pair, in words. */
uint32_t pairs_longest(gs_store *store, region *memory);
/* Adds the pairs that the sentences which came in make with each other and with stored ones. */
void pairs_add(gs_store *store, region *memory, const change_list *changes);
/* Given a group's hash, its first row is the holder. */
sql_query *pairs_holder_query(gs_store *store, region *memory);
void pairs_clear(gs_store *store, region *memory);

#endif
