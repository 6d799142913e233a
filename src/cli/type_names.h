/* Lets a query give a type by its name where the views hold its id. */
#ifndef CLI_TYPE_NAMES_H
#define CLI_TYPE_NAMES_H

#include <sqlite3.h>

/* A copy of the query, for the caller to free with sqlite3_free, in which each name that is
 * compared with a column of types is that type's id: `type = 'city'`, `r.head IN ('city', 'T3')`.
 */
char *with_type_ids(sqlite3 *connection, const char *query);

#endif
