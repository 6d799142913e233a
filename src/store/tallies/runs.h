/* The tables of counts, which grow by appended runs. */
#ifndef STORE_TALLIES_RUNS_H
#define STORE_TALLIES_RUNS_H

#include "store/tallies/tally.h"

typedef struct {
    int64_t tokens;    /* in the sentences that changed */
    int64_t sentences; /* those that came in, less those that went out */
    run_rows rows;
} run;

void runs_append(gs_store *store, region *memory, const run *added);
/* Merges the latest runs if there are many small ones, so that look-ups have few to visit. */
void runs_merge(gs_store *store, region *memory);
void runs_clear(gs_store *store, region *memory);
/* The number of distinct sentences that the runs count. */
int64_t runs_sentences(gs_store *store, region *memory);

#endif
