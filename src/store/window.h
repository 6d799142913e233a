/* Keeps only the newest days or batches in the corpus. Call each within store_write. */
#ifndef STORE_WINDOW_H
#define STORE_WINDOW_H

#include "store/readings.h"
#include "store/sets.h"

/* Both are 0 where there is no window. */
typedef struct {
    int64_t days, batches;
} window;

/* Reads "30d", "30" or "off". */
window window_named(region *memory, const char *text);
/* Makes it the store's. False if it already was. */
bool window_keep(gs_store *store, region *memory, window wanted);

/* The held arrivals that lie outside the store's window once a batch, which may be NULL, has come.
 * They must then be taken out. `date` is the batch's. */
arrival_set window_expire(gs_store *store, region *memory, const intake *coming, const char *date);
/* Now and then, prunes the versions that came before all that the window holds. */
void window_prune(gs_store *store, region *memory);
/* After arrivals came or went by other means. */
void window_reset(gs_store *store, region *memory);

#endif
