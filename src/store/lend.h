/* Lends users a connection for their own queries. */
#ifndef STORE_LEND_H
#define STORE_LEND_H

#include "base/region.h"

/* A connection that can only read, on which the views show `version`. It replaces the one that
 * was lent before. Unless `query` is NULL, it is good for that one statement only. */
struct sqlite3 *store_lend(gs_store *store, region *scratch, const char *version,
                           const char *query);

#endif
