#include "store/transaction.h"

#include <errno.h>
#include <unistd.h>

#include "store/handle.h"
#include "store/spill.h"
#include "store/sql.h"
#include "store/store.h"

/* An absolute path outlasts a change of folder, and SQLite cannot take it for ":memory:" or a URI.
 */
static const char *absolute_path(region *memory, const char *path)
{
    if (path[0] == '/')
        return path;
    char folder[4096];
    if (!getcwd(folder, sizeof folder))
        region_fail(memory, GS_IO, "%s: no current folder: %s; give an absolute path", path,
                    strerror(errno));
    return region_format(memory, "%s/%s", folder, path);
}

static _Noreturn void fail_as_absent(gs_store *store, region *memory)
{
    if (store->file)
        region_fail(memory, GS_STORE,
                    "%s: not a gramstore store, but an empty file; `gramstore learn` makes a store",
                    store->name);
    region_fail(memory, GS_NOT_FOUND, "%s: no such store; `gramstore learn` makes one",
                store->name);
}

/* Makes the file, if there is one, the handle's `db`. */
static bool use_file(gs_store *store, region *memory)
{
    store->gave_up = store->cancelled = false;
    store->caller = pthread_self();
    if (!store->file && store_file_exists(store, memory))
        handle_connect(store, memory, store->path, &store->file);
    store->db = store->file;
    return store->file != NULL;
}

static bool is_in_transaction(sqlite3 *db)
{
    return db && !sqlite3_get_autocommit(db);
}

/* Closing a connection rolls back too, and needs no memory. */
static void end_transaction(void *resource)
{
    gs_store *store = resource;
    sqlite3 *const connections[] = {store->file, store->copy};
    for (size_t i = 0; i < COUNT_OF(connections); i++)
        if (is_in_transaction(connections[i]))
            sqlite3_exec(connections[i], "ROLLBACK", NULL, NULL, NULL);
    if (is_in_transaction(store->file) || is_in_transaction(store->copy))
        handle_disconnect(store);
}

static void begin(gs_store *store, region *memory, const char *how)
{
    region_defer(memory, end_transaction, store);
    sql_script(store, memory, how);
}

static void copy_and_migrate(gs_store *store, region *memory, int format)
{
    sqlite3_close_v2(store->copy);
    store->copy = NULL;
    handle_connect(store, memory, "", &store->copy);
    sqlite3_backup *backup = sqlite3_backup_init(store->copy, "main", store->file, "main");
    if (!backup)
        sql_check(store, memory, sqlite3_errcode(store->copy));
    int code = sqlite3_backup_step(backup, -1);
    sqlite3_backup_finish(backup);
    sql_check(store, memory, code == SQLITE_DONE ? SQLITE_OK : code);
    sql_script(store, memory, "BEGIN");
    schema_migrate(store, memory, format);
    sql_script(store, memory, "COMMIT");
}

/* Reading changes no file, so one of an older format is read through a copy. */
static void use_migrated_copy(gs_store *store, region *memory, int format)
{
    int64_t stamp = sql_scalar(sql_prepare_text(store, memory, "PRAGMA data_version"), 0);
    if (!store->copy || stamp != store->copy_stamp) {
        store->copy_stamp = -1;
        copy_and_migrate(store, memory, format);
        store->copy_stamp = stamp;
    }
    store->db = store->copy;
}

/* The file's format, in a read transaction; 0 if there is no store. */
static int begin_reading_file(gs_store *store, region *memory)
{
    if (!use_file(store, memory))
        return 0;
    begin(store, memory, "BEGIN");
    return schema_format(store, memory);
}

bool store_try_reading(gs_store *store, region *memory)
{
    if (is_in_transaction(store->file))
        return true;
    int format = begin_reading_file(store, memory);
    if (format && format < schema_newest_format(&store->schema))
        use_migrated_copy(store, memory, format);
    return format > 0;
}

void store_begin_reading(gs_store *store, region *memory)
{
    if (!store_try_reading(store, memory))
        fail_as_absent(store, memory);
}

static bool exists(gs_store *store, region *memory)
{
    region *reading = region_child(memory);
    bool found = is_in_transaction(store->file) || begin_reading_file(store, reading);
    region_close(reading);
    return found;
}

void store_require(gs_store *store, region *memory)
{
    if (!exists(store, memory))
        fail_as_absent(store, memory);
}

gs_store *store_open(region *memory, const char *path, gs_open_mode mode)
{
    if (!path || !path[0])
        region_fail(memory, GS_USAGE, "the store's path is empty; name a file");
    gs_store *store = handle_new(memory, path, absolute_path(memory, path), mode);
    if (!exists(store, memory) && mode == GS_OPEN_EXISTING)
        fail_as_absent(store, memory);
    return store;
}

const char *store_path(const gs_store *store)
{
    return store->path;
}

region *store_region(gs_store *store)
{
    return store->memory;
}

typedef struct {
    gs_store *store;
    void (*work)(region *scratch, void *context);
    void *context;
} read_call;

static void run_reading(region *scratch, void *context)
{
    const read_call *call = context;
    store_begin_reading(call->store, scratch);
    call->work(scratch, call->context);
}

gs_status store_read(gs_store *store, void (*work)(region *scratch, void *context), void *context,
                     gs_error *error)
{
    return region_try(store->memory, run_reading, &(read_call){store, work, context}, error);
}

/* Connects for writing. True if the store is being created. */
static bool use_file_or_create(gs_store *store, region *memory)
{
    while (!use_file(store, memory)) {
        if (store->mode == GS_OPEN_EXISTING)
            fail_as_absent(store, memory);
        if (creation_begin(store, memory))
            return true;
    }
    /* SQLite would say so only at the first write, after all the learning. */
    if (sqlite3_db_readonly(store->db, "main"))
        sql_check(store, memory, SQLITE_READONLY);
    return false;
}

void store_write(gs_store *store, region *memory, bool (*work)(region *scratch, void *context),
                 void *context)
{
    if (is_in_transaction(store->file))
        region_fail(memory, GS_USAGE, "%s: a callback cannot change the store that is calling it",
                    store->name);
    region *file = region_child(memory);
    bool creating = use_file_or_create(store, file);
    region *spilling = region_child(file), *transaction = region_child(spilling);
    begin(store, transaction, "BEGIN IMMEDIATE");
    spill *pages = spill_begin(store, spilling);
    region *scratch = region_child(transaction);
    schema_migrate(store, scratch, schema_format(store, scratch));
    bool changed = work(scratch, context);
    region_close(scratch);
    if (changed) {
        region_poll(transaction);
        spill_publish(pages, transaction);
        sql_script(store, transaction, "COMMIT");
    }
    region_close(spilling);
    if (changed && creating)
        creation_finish(store, file);
    region_close(file);
}

void store_compact(gs_store *store, region *memory)
{
    if (!use_file(store, memory))
        fail_as_absent(store, memory);
    sql_script(store, memory, "VACUUM");
}
