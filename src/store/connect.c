/* Handles, and SQLite connections set up to be durable, patient and wary of the file. */
#include "store/handle.h"
#include "store/sql.h"

static const char SESSION[] = {
#include "src/store/session.sql.inc"
};

enum {
    PATIENCE_MS = 30000, /* outlasts most batches, yet a stuck script hears of it soon */
    PAUSE_MS = 10,
    STEPS_BETWEEN_POLLS = 20000 /* of SQLite's virtual machine: about a millisecond */
};

/* The first with sqlite3_db_name; it also has STRICT tables, ->> and format(). */
#define OLDEST_SQLITE 3039000
#if SQLITE_VERSION_NUMBER < OLDEST_SQLITE
#error "gramstore needs SQLite 3.39 or later"
#endif

static void disconnect(void *store)
{
    handle_disconnect(store);
}

gs_store *handle_new(region *memory, const char *name, const char *path, gs_open_mode mode)
{
    gs_store *store = NEW(memory, gs_store, 1);
    *store = (gs_store){.memory = memory,
                        .name = region_copy(memory, name, strlen(name)),
                        .path = region_copy(memory, path, strlen(path)),
                        .mode = mode,
                        .schema = schema_built_in(),
                        .patience = PATIENCE_MS};
    region_defer(memory, disconnect, store);
    return store;
}

void handle_disconnect(gs_store *store)
{
    sqlite3_close_v2(store->file);
    sqlite3_close_v2(store->copy);
    store->db = store->file = store->copy = NULL;
}

static int is_cancelled(void *context)
{
    const gs_store *store = context;
    gs_monitor monitor = region_monitor(store->memory);
    return monitor.cancelled && monitor.cancelled(monitor.context);
}

/* SQLite asks again each time that its cache overflows, so patience once spent stays spent. */
bool handle_wait(gs_store *store, int attempt)
{
    store->cancelled = is_cancelled(store);
    store->gave_up |= store->cancelled || attempt >= store->patience / PAUSE_MS;
    if (store->gave_up)
        return false;
    gs_monitor monitor = region_monitor(store->memory);
    if (monitor.progress && pthread_equal(store->caller, pthread_self()))
        monitor.progress(monitor.context, "waiting for another process", 0, 0);
    sqlite3_sleep(PAUSE_MS);
    return true;
}

static int wait_for_lock(void *store, int attempt)
{
    return handle_wait(store, attempt);
}

static void configure(gs_store *store, region *memory, int option, int value)
{
    sql_check(store, memory, sqlite3_db_config(store->db, option, value, NULL));
}

static void close_if_unready(void *resource)
{
    sqlite3 **opening = resource;
    sqlite3_close_v2(*opening);
}

void handle_connect(gs_store *store, region *memory, const char *path, sqlite3 **slot)
{
    if (sqlite3_libversion_number() < OLDEST_SQLITE)
        region_fail(memory, GS_USAGE,
                    "this system has SQLite %s, and gramstore needs 3.39 or later; upgrade it",
                    sqlite3_libversion());
    sqlite3 **opening = NEW(memory, sqlite3 *, 1);
    region_defer(memory, close_if_unready, opening);
    /* Even a reader asks to write, so that it can roll back what a killed writer left. SQLite
     * settles for reading where the file allows no more. */
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_EXRESCODE;
    int code = sqlite3_open_v2(path, opening, flags, NULL);
    store->db = *opening;
    sql_check(store, memory, code);
    sqlite3_busy_handler(store->db, wait_for_lock, store);
    sqlite3_progress_handler(store->db, STEPS_BETWEEN_POLLS, is_cancelled, store);
    configure(store, memory, SQLITE_DBCONFIG_DEFENSIVE, 1);
    configure(store, memory, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0);
    configure(store, memory, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0);
    configure(store, memory, SQLITE_DBCONFIG_ENABLE_LOAD_EXTENSION, 0);
    configure(store, memory, SQLITE_DBCONFIG_ENABLE_FTS3_TOKENIZER, 0);
    sql_script(store, memory, sql_named(memory, SESSION, "settings"));
    *slot = *opening;
    *opening = NULL;
}
