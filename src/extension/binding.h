/* The store behind a connection, and the versions of its grammar that queries have used. */
#ifndef EXTENSION_BINDING_H
#define EXTENSION_BINDING_H

#include <sqlite3.h>

#include "gramstore.h"

typedef struct binding binding;

/* NULL when there is no memory. Both strings are copied, and may be NULL: see extension.h. */
binding *binding_new(sqlite3 *connection, const char *path, const char *version);
/* Each function that SQLite holds has a share, as a program may replace any of them. */
binding *binding_share(binding *current);
/* Gives up a share, or the one from binding_new. It fits SQLite's destructors. */
void binding_release(void *resource);

gs_status refuse(gs_error *error, gs_status status, const char *message);
/* NULL if the argument is missing or NULL. */
const char *text_argument(sqlite3_value *argument);
/* A query's argument as a version: the binding's default if it is missing or NULL. */
const char *binding_version(const binding *current, sqlite3_value *argument);

/* Each result is valid until the binding's next use. */
gs_status binding_store(binding *current, gs_store **store, gs_error *error);
gs_status binding_grammar(binding *current, const char *version, gs_grammar **loaded,
                          gs_error *error);
/* The id of a type given by id or by name; NULL if there is none. The caller frees it with
 * sqlite3_free. */
gs_status binding_type(binding *current, const char *type, char **id, gs_error *error);

/* These two follow a call of binding_store. This goes up whenever the store has changed. */
unsigned binding_generation(const binding *current);
/* Another handle on the store, which the caller closes. */
gs_status binding_open_again(const binding *current, gs_store **opened, gs_error *error);

#endif
