/* Going back in a store's history, and dropping it. Call each within store_write. */
#ifndef STORE_HISTORY_H
#define STORE_HISTORY_H

#include "store/sets.h"
#include "store/working_set.h"

/* Each sets the revision, and the arrivals that the corpus holds, for the commit that follows. */
void history_restore(working_set *set, int64_t version);
/* The newest version must hold the arrivals. Along with a batch, call it after the method has run.
 */
void history_take_out(working_set *set, const arrival_set *going);

/* The version that taking out these arrivals leads back to, if they are all that later versions
 * have brought, and those did nothing else; otherwise 0. */
int64_t history_before(gs_store *store, region *memory, const arrival_set *going);
/* The held arrivals of a batch, given by number or tag, even of a pruned version. Fails if there
 * are none. */
arrival_set history_batch(gs_store *store, region *memory, const char *named, int64_t *number);
/* Those of a set whose raw text or tokens hold `text`. */
arrival_set history_matching(gs_store *store, region *memory, const arrival_set *set,
                             const char *text);

/* Deletes the versions before `oldest`, and all that only they could show. */
void history_prune(gs_store *store, region *memory, int64_t oldest);

#endif
