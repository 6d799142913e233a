/* The tables of counts, which grow by appended runs. */
#ifndef STORE_TALLIES_RUNS_H
#define STORE_TALLIES_RUNS_H

#include "store/sql.h"
#include "store/tallies/tally.h"

typedef struct {
    int64_t tokens;    /* in the sentences that changed */
    int64_t sentences; /* those that came in, less those that went out */
    packed_tally tallies[TALLY_KINDS];
} run;

void runs_append(gs_store *store, region *memory, const run *added);
/* Merges the latest runs if there are many small ones, so that look-ups have few to visit. */
void runs_merge(gs_store *store, region *memory);
void runs_clear(gs_store *store, region *memory);
/* The number of distinct sentences that the runs count. */
int64_t runs_sentences(gs_store *store, region *memory);

/* The rows of a tally in the runs from `first` on. */
sql_query *runs_rows(gs_store *store, region *memory, tally_kind kind, int64_t first);
/* Appends the entries of such a row, or of any that begins with its table's columns. */
void runs_unpack(gs_store *store, region *memory, tally_kind kind, sql_query *row, tally *entries);

#endif
