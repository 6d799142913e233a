#include "extension/binding.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Enough for a query that compares a few versions row by row. */
enum { KEPT_GRAMMARS = 8 };

typedef struct {
    char *version; /* as the query gave it; NULL for the newest */
    gs_grammar *loaded;
} kept_grammar;

struct binding {
    sqlite3 *connection;
    char *given_path, *default_version;
    char *path;   /* of the store that was found; NULL before */
    int database; /* its number among the connection's databases */
    /* Asks whether the store has changed, and never waits for a lock. */
    sqlite3 *probe;
    sqlite3_stmt *data_version;
    sqlite3_int64 seen_version;
    char *copy_path; /* what is read while the program's own lock keeps us out of the store */
    gs_store *store;
    sqlite3_stmt *type_query;
    kept_grammar kept[KEPT_GRAMMARS];
    unsigned loads, shares, generation;
};

gs_status refuse(gs_error *error, gs_status status, const char *message)
{
    snprintf(error->message, sizeof error->message, "%s", message);
    return error->status = status;
}

static bool copy_text(const char *text, char **copy)
{
    *copy = text ? strdup(text) : NULL;
    return *copy || !text;
}

static void drop_grammar(kept_grammar *kept)
{
    gs_grammar_close(kept->loaded);
    free(kept->version);
    *kept = (kept_grammar){0};
}

static void close_store(binding *current)
{
    for (int i = 0; i < KEPT_GRAMMARS; i++)
        drop_grammar(&current->kept[i]);
    sqlite3_finalize(current->type_query);
    gs_store_close(current->store);
    if (current->copy_path)
        unlink(current->copy_path);
    sqlite3_free(current->copy_path);
    current->type_query = NULL;
    current->store = NULL;
    current->copy_path = NULL;
    current->generation++;
}

static void let_go(binding *current)
{
    close_store(current);
    sqlite3_finalize(current->data_version);
    sqlite3_close_v2(current->probe);
    free(current->path);
    current->data_version = NULL;
    current->probe = NULL;
    current->path = NULL;
}

binding *binding_new(sqlite3 *connection, const char *path, const char *version)
{
    binding *current = calloc(1, sizeof *current);
    if (!current)
        return NULL;
    current->connection = connection;
    binding_share(current);
    if (copy_text(path, &current->given_path) && copy_text(version, &current->default_version))
        return current;
    binding_release(current);
    return NULL;
}

binding *binding_share(binding *current)
{
    current->shares++;
    return current;
}

void binding_release(void *resource)
{
    binding *current = resource;
    if (--current->shares)
        return;
    let_go(current);
    free(current->given_path);
    free(current->default_version);
    free(current);
}

const char *text_argument(sqlite3_value *argument)
{
    return argument ? (const char *)sqlite3_value_text(argument) : NULL;
}

const char *binding_version(const binding *current, sqlite3_value *argument)
{
    const char *given = text_argument(argument);
    return given ? given : current->default_version;
}

/* ---- Finding the store, and keeping up with it ---- */

/* NULL if the database is not a file. */
static const char *file_of(const binding *current, int database)
{
    const char *name = sqlite3_db_name(current->connection, database);
    const char *path = name ? sqlite3_db_filename(current->connection, name) : NULL;
    return path && *path ? path : NULL;
}

/* -1 while the file is locked, or cannot be read. */
static sqlite3_int64 probe_version(binding *current)
{
    if (!current->probe)
        sqlite3_open_v2(current->path, &current->probe, SQLITE_OPEN_READWRITE, NULL);
    if (!current->data_version)
        sqlite3_prepare_v2(current->probe, "PRAGMA data_version", -1, &current->data_version, NULL);
    bool answered = sqlite3_step(current->data_version) == SQLITE_ROW;
    sqlite3_int64 version = answered ? sqlite3_column_int64(current->data_version, 0) : -1;
    sqlite3_reset(current->data_version);
    return version;
}

static int note_exclusive(void *is_exclusive, int count, char **values, char **names)
{
    (void)count, (void)names;
    *(bool *)is_exclusive = strcmp(values[0], "exclusive") == 0;
    return 0;
}

static bool program_may_hold_lock(const binding *current)
{
    const char *name = sqlite3_db_name(current->connection, current->database);
    bool holds = sqlite3_txn_state(current->connection, name) == SQLITE_TXN_WRITE;
    char *query = holds ? NULL : sqlite3_mprintf("PRAGMA \"%w\".locking_mode", name);
    if (query)
        sqlite3_exec(current->connection, query, note_exclusive, &holds, NULL);
    sqlite3_free(query);
    return holds;
}

/* A CREATE TABLE … AS that is under way has a blank row in the schema. */
static bool drop_unfinished_table(const char *path)
{
    sqlite3 *copy;
    bool dropped = sqlite3_open_v2(path, &copy, SQLITE_OPEN_READWRITE, NULL) == SQLITE_OK &&
                   sqlite3_exec(copy,
                                "PRAGMA writable_schema = ON; PRAGMA synchronous = OFF; DELETE "
                                "FROM sqlite_schema WHERE name IS NULL",
                                NULL, NULL, NULL) == SQLITE_OK;
    sqlite3_close(copy);
    return dropped;
}

/* The program's connection is the only one that can read the store, and it is waiting for us. */
static gs_status copy_store(binding *current, gs_error *error)
{
    const char *folder = getenv("TMPDIR");
    sqlite3_int64 size;
    unsigned char *bytes = sqlite3_serialize(
        current->connection, sqlite3_db_name(current->connection, current->database), &size, 0);
    current->copy_path =
        sqlite3_mprintf("%s/gramstore-XXXXXX", folder && *folder ? folder : P_tmpdir);
    int descriptor = bytes && current->copy_path ? mkstemp(current->copy_path) : -1;
    bool copied = descriptor >= 0 && write(descriptor, bytes, (size_t)size) == size;
    if (descriptor >= 0)
        copied &= close(descriptor) == 0;
    sqlite3_free(bytes);
    return copied && drop_unfinished_table(current->copy_path)
               ? GS_OK
               : refuse(error, GS_BUSY,
                        "this connection has locked the store, and it could not be copied to read; "
                        "commit first, or write to another database and ATTACH the store");
}

static gs_status open_path(binding *current, gs_error *error)
{
    close_store(current);
    current->seen_version = probe_version(current);
    gs_status status = current->seen_version < 0 && program_may_hold_lock(current)
                           ? copy_store(current, error)
                           : GS_OK;
    return status == GS_OK ? binding_open_again(current, &current->store, error) : status;
}

/* Tries the main database, then each attached one. */
static gs_status find_store(binding *current, gs_error *error)
{
    gs_status status =
        refuse(error, GS_STORE, "this connection has no gramstore store; open or ATTACH one");
    for (int i = 0; status == GS_STORE && sqlite3_db_name(current->connection, i); i++) {
        let_go(current);
        current->database = i;
        if (!copy_text(file_of(current, i), &current->path))
            return refuse(error, GS_MEMORY, "out of memory");
        if (current->path)
            status = open_path(current, error);
    }
    return status;
}

static gs_status keep_up(binding *current, gs_error *error)
{
    if (current->given_path)
        return current->store ? GS_OK : binding_open_again(current, &current->store, error);
    const char *path = file_of(current, current->database);
    if (!current->store || !path || strcmp(path, current->path) != 0)
        return find_store(current, error);
    sqlite3_int64 version = probe_version(current);
    bool is_same = version < 0 ? current->copy_path != NULL : version == current->seen_version;
    return is_same ? GS_OK : open_path(current, error);
}

gs_status binding_store(binding *current, gs_store **store, gs_error *error)
{
    gs_status status = keep_up(current, error);
    *store = current->store;
    return status;
}

unsigned binding_generation(const binding *current)
{
    return current->generation;
}

gs_status binding_open_again(const binding *current, gs_store **opened, gs_error *error)
{
    const char *path = current->given_path  ? current->given_path
                       : current->copy_path ? current->copy_path
                                            : current->path;
    return gs_store_open(path, GS_OPEN_EXISTING, opened, error);
}

/* ---- Types and grammars ---- */

gs_status binding_type(binding *current, const char *type, char **id, gs_error *error)
{
    static const char QUERY[] = "SELECT symbol FROM type WHERE symbol = ?1 OR name = ?1";
    gs_store *store;
    sqlite3 *lent;
    *id = NULL;
    gs_status status = binding_store(current, &store, error);
    if (status == GS_OK && !current->type_query &&
        (status = gs_connection(store, NULL, &lent, error)) == GS_OK &&
        sqlite3_prepare_v2(lent, QUERY, -1, &current->type_query, NULL) != SQLITE_OK)
        return refuse(error, GS_STORE, sqlite3_errmsg(lent));
    if (status != GS_OK)
        return status;
    sqlite3_bind_text(current->type_query, 1, type, -1, SQLITE_STATIC);
    bool found = sqlite3_step(current->type_query) == SQLITE_ROW;
    *id = found ? sqlite3_mprintf("%s", sqlite3_column_text(current->type_query, 0)) : NULL;
    if (sqlite3_reset(current->type_query) != SQLITE_OK)
        return refuse(error, GS_STORE, sqlite3_errmsg(sqlite3_db_handle(current->type_query)));
    return found && !*id ? refuse(error, GS_MEMORY, "out of memory") : GS_OK;
}

static bool same_version(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

gs_status binding_grammar(binding *current, const char *version, gs_grammar **loaded,
                          gs_error *error)
{
    gs_store *store;
    gs_status status = binding_store(current, &store, error);
    if (status != GS_OK)
        return status;
    for (int i = 0; i < KEPT_GRAMMARS; i++) {
        *loaded = current->kept[i].loaded;
        if (*loaded && same_version(current->kept[i].version, version))
            return GS_OK;
    }
    kept_grammar *oldest = &current->kept[current->loads++ % KEPT_GRAMMARS];
    drop_grammar(oldest);
    if (!copy_text(version, &oldest->version))
        return refuse(error, GS_MEMORY, "out of memory");
    status = gs_grammar_open(store, version, &oldest->loaded, error);
    *loaded = oldest->loaded;
    return status;
}
