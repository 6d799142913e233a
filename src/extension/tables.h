/* The table functions gramstore_rules, gramstore_diff and gramstore_members. */
#ifndef EXTENSION_TABLES_H
#define EXTENSION_TABLES_H

#include "extension/binding.h"

/* Returns an SQLite result code. */
int tables_register(sqlite3 *connection, binding *current);

#endif
