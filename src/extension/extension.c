/* The scalar functions, and the entry point of gramstore.so. */
#include "extension/extension.h"

/* The extension calls SQLite directly, as the library does; this leaves the names unchanged. */
#define SQLITE_CORE
#include <sqlite3ext.h>

#include "extension/functions.h"
#include "extension/tables.h"

/* NULL if the call's result is already set: to an error, or to NULL for a NULL text. */
static const gs_parse *parse_argument(sqlite3_context *call, int count, sqlite3_value **arguments)
{
    binding *current = sqlite3_user_data(call);
    const char *text = text_argument(arguments[0]);
    if (!text)
        return NULL;
    const char *version = binding_version(current, count > 1 ? arguments[1] : NULL);
    gs_grammar *loaded;
    const gs_parse *result = NULL;
    gs_error error;
    if (binding_grammar(current, version, &loaded, &error) != GS_OK ||
        gs_parse_text(loaded, text, sqlite3_value_bytes(arguments[0]), &result, &error) != GS_OK)
        sqlite3_result_error(call, error.message, -1);
    return result;
}

static void tree_function(sqlite3_context *call, int count, sqlite3_value **arguments)
{
    const gs_parse *result = parse_argument(call, count, arguments);
    if (result)
        sqlite3_result_text(call, result->tree, -1, SQLITE_TRANSIENT);
}

static void accepts_function(sqlite3_context *call, int count, sqlite3_value **arguments)
{
    const gs_parse *result = parse_argument(call, count, arguments);
    if (result)
        sqlite3_result_int(call, result->full);
}

static void bits_function(sqlite3_context *call, int count, sqlite3_value **arguments)
{
    const gs_parse *result = parse_argument(call, count, arguments);
    if (result)
        sqlite3_result_double(call, result->bits);
}

static void type_function(sqlite3_context *call, int count, sqlite3_value **arguments)
{
    (void)count;
    const char *type = text_argument(arguments[0]);
    char *id;
    gs_error error;
    if (type && require_type(sqlite3_user_data(call), type, &id, &error) != GS_OK)
        sqlite3_result_error(call, error.message, -1);
    else if (type)
        sqlite3_result_text(call, id, -1, sqlite3_free);
}

/* Adds a function of one argument up to `most`. They only read, so users' views may call them. */
static int add_function(sqlite3 *connection, binding *current, const char *name, int most,
                        void (*function)(sqlite3_context *, int, sqlite3_value **))
{
    int code = SQLITE_OK;
    for (int count = 1; count <= most && code == SQLITE_OK; count++)
        code = sqlite3_create_function_v2(connection, name, count, SQLITE_UTF8 | SQLITE_INNOCUOUS,
                                          binding_share(current), function, NULL, NULL,
                                          binding_release);
    return code;
}

int extension_register(sqlite3 *connection, const char *path, const char *version)
{
    binding *current = binding_new(connection, path, version);
    if (!current)
        return SQLITE_NOMEM;
    int code = tables_register(connection, current);
    if (code == SQLITE_OK)
        code = add_function(connection, current, "gramstore_parse", 2, tree_function);
    if (code == SQLITE_OK)
        code = add_function(connection, current, "gramstore_accepts", 2, accepts_function);
    if (code == SQLITE_OK)
        code = add_function(connection, current, "gramstore_bits", 2, bits_function);
    if (code == SQLITE_OK)
        code = add_function(connection, current, "gramstore_type", 1, type_function);
    binding_release(current);
    return code;
}

GS_API int sqlite3_gramstore_init(sqlite3 *connection, char **message,
                                  const sqlite3_api_routines *host);

/* Two copies of SQLite in one process would cancel each other's locks on the store. */
int sqlite3_gramstore_init(sqlite3 *connection, char **message, const sqlite3_api_routines *host)
{
    if (host->libversion() == sqlite3_libversion())
        return extension_register(connection, NULL, NULL);
    *message = host->mprintf("this program has a private copy of SQLite; load gramstore from one "
                             "that uses the system's libsqlite3");
    return SQLITE_ERROR;
}
