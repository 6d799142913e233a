/* What a gs_store is, for the files that open it and talk to SQLite. */
#ifndef STORE_HANDLE_H
#define STORE_HANDLE_H

#include <pthread.h>
#include <sqlite3.h>

#include "base/region.h"

typedef struct {
    int format; /* a migration's number; 0 for a file of views */
    const char *text;
} schema_file;

/* The migrations in order, and the views. */
typedef struct {
    const schema_file *files;
    size_t count;
} store_schema;

struct gs_store {
    region *memory;
    const char *name; /* the path as given, for messages */
    const char *path; /* absolute */
    gs_open_mode mode;
    store_schema schema;
    sqlite3 *db;        /* where statements run: `file` or `copy` */
    sqlite3 *file;      /* NULL while there is none */
    sqlite3 *copy;      /* of a file of an older format: temporary, and migrated */
    int64_t copy_stamp; /* the file's data_version when it was copied */
    int patience;       /* how long to wait for another process's lock, in milliseconds */
    bool gave_up;       /* such a wait has failed in this transaction */
    bool cancelled;     /* it was the monitor that ended it */
    pthread_t caller;   /* the only thread that may report progress */
    gs_store *lent;     /* the handle behind gs_connection */
};

/* ---- connect.c ---- */

/* A handle that is not connected yet. It owns `memory`: closing that closes the handle. */
gs_store *handle_new(region *memory, const char *name, const char *path, gs_open_mode mode);
/* Opens `path`, or a temporary database for "", into `*slot`, and makes it the handle's `db`. */
void handle_connect(gs_store *store, region *memory, const char *path, sqlite3 **slot);
void handle_disconnect(gs_store *store);
/* Pauses for the `attempt`th time while a lock is held elsewhere. False when it is time to stop. */
bool handle_wait(gs_store *store, int attempt);

/* ---- migrate.c ---- */

store_schema schema_built_in(void);
int schema_newest_format(const store_schema *schema);
/* The format of `db`; 0 for an empty database. Fails for a foreign one or a newer format. */
int schema_format(gs_store *store, region *memory);
/* Brings `db` from `format` to the newest, within the caller's transaction. */
void schema_migrate(gs_store *store, region *memory, int format);
/* Makes the views afresh in `database`, "main" or "temp". */
void schema_create_views(gs_store *store, region *memory, const char *database);

/* ---- create.c ---- */

/* Waits for the sole right to create the store, which lasts until `memory` closes, and connects to
 * an empty file beside its path. False if the store has appeared meanwhile. */
bool creation_begin(gs_store *store, region *memory);
/* Moves that file, now committed, to the store's path. */
void creation_finish(gs_store *store, region *memory);
/* Whether there is a file at the store's path. */
bool store_file_exists(gs_store *store, region *memory);

#endif
