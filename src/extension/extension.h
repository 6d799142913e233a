/* gramstore's SQL functions, for a program that links them in place of loading gramstore.so. */
#ifndef EXTENSION_EXTENSION_H
#define EXTENSION_EXTENSION_H

struct sqlite3;

/* Adds the functions to a connection whose main database is a store. They take `version`, which
 * is copied, when a query gives none; NULL means the newest. Returns an SQLite result code. */
int extension_register(struct sqlite3 *connection, const char *version);

#endif
