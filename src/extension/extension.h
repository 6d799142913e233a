/* gramstore's SQL functions, for a program that links them in place of loading gramstore.so. */
#ifndef EXTENSION_EXTENSION_H
#define EXTENSION_EXTENSION_H

struct sqlite3;

/* Adds the functions to a connection. They read the store at `path` or, for NULL, the first among
 * the connection's databases. They take `version` when a query gives none; NULL means the newest.
 * Both are copied. Returns an SQLite result code. */
int extension_register(struct sqlite3 *connection, const char *path, const char *version);

#endif
