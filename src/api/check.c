#include "store/check/check.h"
#include "store/store.h"

typedef struct {
    gs_store *store;
    const char *version;
    const gs_sink *json;
} check_call;

static void run_check(region *scratch, void *context)
{
    const check_call *call = context;
    sink_write_json(scratch, call->json, store_check(call->store, scratch, call->version));
}

gs_status gs_check(gs_store *store, const char *version, const gs_sink *json, gs_error *error)
{
    return store_read(store, run_check, &(check_call){store, version, json}, error);
}
