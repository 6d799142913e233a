/* Going back in a store's history, and dropping it. Call each within store_write. */
#ifndef STORE_HISTORY_H
#define STORE_HISTORY_H

#include "store/working_set.h"

/* Each sets the revision, and the batches that the corpus holds, for the commit that follows. */
void history_restore(working_set *set, int64_t version);
void history_take_out(working_set *set, int64_t version);
/* After that commit: notes again in which batches each word came first and last. */
void history_redate_words(gs_store *store, region *memory);

/* Deletes the versions before `oldest`, and all that only they could show. */
void history_prune(gs_store *store, region *memory, int64_t oldest);

#endif
