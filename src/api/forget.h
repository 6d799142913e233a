/* Taking arrivals out, for gs_forget and gs_revert. */
#ifndef API_FORGET_H
#define API_FORGET_H

#include "store/commit.h"
#include "store/erase/erase.h"

/* Commits the newest corpus less these arrivals, with a grammar that owes them nothing. `facts`
 * needs no learner. `erasing` may be NULL. */
int64_t commit_without(gs_store *store, region *scratch, const arrival_set *going,
                       version_facts facts, const erasure *erasing);

#endif
