/* SQLite's interface to the table functions of functions.h. */
#ifndef EXTENSION_TABLES_H
#define EXTENSION_TABLES_H

#include "extension/binding.h"

/* Returns an SQLite result code. */
int tables_register(sqlite3 *connection, binding *current);

#endif
