/* Verifies a store: the file, the invariants of every version, and each count by a recount. */
#ifndef STORE_CHECK_CHECK_H
#define STORE_CHECK_CHECK_H

#include "base/json.h"

/* The report that gs_check yields. History is verified back to `version`; all of it for NULL.
 * Call it within store_read. */
json_t *store_check(gs_store *store, region *memory, const char *version);

#endif
