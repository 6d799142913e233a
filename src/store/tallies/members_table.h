/* A virtual table that stands in for the view `members` where a query asks for a type's. */
#ifndef STORE_TALLIES_MEMBERS_TABLE_H
#define STORE_TALLIES_MEMBERS_TABLE_H

#include "base/region.h"

/* Hides the view behind the table on the store's connection, for as long as that lasts, if the
 * table answers the query better. `can_prepare` prepares the query once, to find that out. */
void members_table_offer(gs_store *store, region *scratch, const char *query,
                         bool (*can_prepare)(gs_store *store, const char *query));

#endif
