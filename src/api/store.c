/* Opening and closing stores, and lending a connection. */
#include "store/store.h"
#include "store/lend.h"
#include "store/transaction.h"

typedef struct {
    region *memory;
    const char *path;
    gs_open_mode mode;
    gs_store *store;
} opening;

static void open_store(region *scratch, void *context)
{
    (void)scratch;
    opening *call = context;
    call->store = store_open(call->memory, call->path, call->mode);
}

gs_status gs_store_open(const char *path, gs_open_mode mode, gs_store **opened, gs_error *error)
{
    opening call = {region_root(), path, mode, NULL};
    gs_status status = GS_MEMORY;
    if (call.memory)
        status = region_try(call.memory, open_store, &call, error);
    else if (error)
        *error = (gs_error){GS_MEMORY, "out of memory"};
    if (status != GS_OK)
        region_close(call.memory);
    *opened = call.store;
    return status;
}

void gs_store_close(gs_store *store)
{
    if (store)
        region_close(store_region(store));
}

void gs_store_monitor(gs_store *store, const gs_monitor *monitor)
{
    region_watch(store_region(store), monitor);
}

typedef struct {
    gs_store *store;
    const char *version, *query;
    struct sqlite3 **connection;
} loan;

static void lend(region *scratch, void *context)
{
    const loan *call = context;
    *call->connection = store_lend(call->store, scratch, call->version, call->query);
}

gs_status gs_connection_for(gs_store *store, const char *version, const char *query,
                            struct sqlite3 **connection, gs_error *error)
{
    *connection = NULL;
    return region_try(store_region(store), lend, &(loan){store, version, query, connection}, error);
}

gs_status gs_connection(gs_store *store, const char *version, struct sqlite3 **connection,
                        gs_error *error)
{
    return gs_connection_for(store, version, NULL, connection, error);
}
