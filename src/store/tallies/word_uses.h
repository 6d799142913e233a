/* How often each batch has each word, and so the first and the last batch that has a word. */
#ifndef STORE_TALLIES_WORD_USES_H
#define STORE_TALLIES_WORD_USES_H

#include "base/table.h"
#include "store/sets.h"

/* Records a new batch, given a frequency by stored word. */
void word_uses_add(gs_store *store, region *memory, int64_t batch_id, const table *frequencies);
/* Takes away the words of held arrivals, before they go. The words' frequencies are the commit's.
 */
void word_uses_remove(gs_store *store, region *memory, int64_t version, const arrival_set *going);
/* Counts all of a version's batches anew, and sets each word's frequency and batches from that. */
void word_uses_recount(gs_store *store, region *memory, int64_t version);

#endif
