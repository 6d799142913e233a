/* What a gs_store is, for the files that open it and talk to SQLite. */
#ifndef STORE_HANDLE_H
#define STORE_HANDLE_H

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
    sqlite3 *db;    /* NULL while there is no file */
    bool is_copy;   /* `db` is a migrated temporary copy of the file */
    bool cancelled; /* the monitor ended a wait for a lock */
    gs_store *lent; /* the handle behind gs_connection */
};

#endif
