#include "extension/binding.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* Enough for a query that compares a few versions row by row. */
enum { KEPT_GRAMMARS = 8 };

typedef struct {
    char *version; /* as the query gave it; NULL for the newest */
    gs_grammar *loaded;
} kept_grammar;

struct binding {
    sqlite3 *connection;
    char *default_version;
    gs_store *store;
    int database;     /* the store's number among the connection's databases */
    struct stat file; /* as it was when the store was opened */
    kept_grammar kept[KEPT_GRAMMARS];
    unsigned loads, shares;
};

static gs_status refuse(gs_error *error, gs_status status, const char *message)
{
    snprintf(error->message, sizeof error->message, "%s", message);
    return error->status = status;
}

static bool copy_version(const char *version, char **copy)
{
    *copy = version ? strdup(version) : NULL;
    return *copy || !version;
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
    gs_store_close(current->store);
    current->store = NULL;
}

binding *binding_new(sqlite3 *connection, const char *version)
{
    binding *current = calloc(1, sizeof *current);
    if (!current || !copy_version(version, &current->default_version)) {
        free(current);
        return NULL;
    }
    current->connection = connection;
    return binding_share(current);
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
    close_store(current);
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

/* NULL if the database is not a file. */
static const char *find_file(const binding *current, int database, struct stat *file)
{
    const char *name = sqlite3_db_name(current->connection, database);
    const char *path = name ? sqlite3_db_filename(current->connection, name) : NULL;
    return path && !stat(path, file) ? path : NULL;
}

/* A store has no write-ahead log, so every commit changes the file. */
static bool is_up_to_date(const binding *current)
{
    struct stat now;
    const struct stat *then = &current->file;
    return current->store && find_file(current, current->database, &now) &&
           now.st_ino == then->st_ino && now.st_size == then->st_size &&
           now.st_mtim.tv_sec == then->st_mtim.tv_sec &&
           now.st_mtim.tv_nsec == then->st_mtim.tv_nsec;
}

/* Tries the main database, then each attached one. */
static gs_status open_store(binding *current, gs_error *error)
{
    gs_status status =
        refuse(error, GS_STORE, "this connection has no gramstore store; open or ATTACH one");
    for (int i = 0; status == GS_STORE && sqlite3_db_name(current->connection, i); i++) {
        const char *path = find_file(current, i, &current->file);
        current->database = i;
        if (path)
            status = gs_store_open(path, GS_OPEN_EXISTING, &current->store, error);
    }
    return status;
}

gs_status binding_store(binding *current, gs_store **store, gs_error *error)
{
    gs_status status = GS_OK;
    if (!is_up_to_date(current)) {
        close_store(current);
        status = open_store(current, error);
    }
    *store = current->store;
    return status;
}

gs_status binding_open_again(binding *current, gs_store **opened, gs_error *error)
{
    binding other = {.connection = current->connection};
    gs_status status = open_store(&other, error);
    *opened = other.store;
    return status;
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
    if (!copy_version(version, &oldest->version))
        return refuse(error, GS_MEMORY, "out of memory");
    status = gs_grammar_open(store, version, &oldest->loaded, error);
    *loaded = oldest->loaded;
    return status;
}
