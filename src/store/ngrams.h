/* Keeps the n-gram counts of the newest version, and gives any version's to a predictor. */
#ifndef STORE_NGRAMS_H
#define STORE_NGRAMS_H

#include "grammar/prediction.h"

/* A change to the counts, packed for writing. */
typedef struct ngram_run ngram_run;

/* Counts how these sentences differ from their stored state. It needs no store, so any thread can.
 */
ngram_run *ngram_run_count(region *memory, const grammar *g, const sentence *sentences,
                           size_t count);
void ngrams_append(gs_store *store, region *memory, const ngram_run *added);
void ngrams_clear(gs_store *store, region *memory);
/* Whether the stored counts are those of a whole corpus. */
bool ngrams_agree(gs_store *store, region *memory, const model *corpus);

/* A version's counts, to be read only within a transaction. Those of a version that is not the
 * newest at the time are recounted, in one pass over its corpus. */
gram_source ngrams_of(gs_store *store, region *memory, int64_t version);

#endif
