/* Opening a store, and the transactions in which it is read and changed. */
#ifndef STORE_TRANSACTION_H
#define STORE_TRANSACTION_H

#include "base/region.h"

/* Checks the file, if there is one. The handle owns `memory`. */
gs_store *store_open(region *memory, const char *path, gs_open_mode mode);

/* Absolute. */
const char *store_path(const gs_store *store);

/* Begins a read transaction that lasts until `memory` closes, unless one is under way. False if
 * the store is yet to be created. */
bool store_try_reading(gs_store *store, region *memory);
/* The same, for a store that must exist. */
void store_begin_reading(gs_store *store, region *memory);
/* Fails unless the store exists. */
void store_require(gs_store *store, region *memory);

/* Runs `work` in a write transaction, after creating or migrating the store if need be, and
 * commits if it returns true. Otherwise, or on a failure, the store stays as it was. */
void store_write(gs_store *store, region *memory, bool (*work)(region *scratch, void *context),
                 void *context);

/* Returns the file's free pages to the disk. No transaction may be under way. */
void store_compact(gs_store *store, region *memory);

#endif
