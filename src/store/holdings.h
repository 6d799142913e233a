/* Changes which versions hold which arrivals. */
#ifndef STORE_HOLDINGS_H
#define STORE_HOLDINGS_H

#include "base/table.h"
#include "store/arrivals.h"
#include "store/sets.h"

/* From `version` on, the corpus lacks these arrivals. */
void holdings_release(gs_store *store, region *memory, const arrival_set *going, int64_t version);
/* No version has ever held them. */
void holdings_erase(gs_store *store, region *memory, const arrival_set *going);
/* From `version` on, the corpus is that of version `earlier`. */
void holdings_restore(gs_store *store, region *memory, int64_t earlier, int64_t version);

typedef struct {
    arrival_run arrivals;
    int64_t from_version, to_version; /* INT64_MAX while it holds */
} holding;

typedef VEC(holding) holding_list;

/* When the arrivals of a set were held. */
holding_list holdings_of(gs_store *store, region *memory, const arrival_set *set);

/* By stored sentence, how many of the set's arrivals it has. */
table *set_sentences(arrival_reader *in, region *memory, const arrival_set *set);

#endif
