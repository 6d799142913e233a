#include "base/json.h"
#include "store/records.h"
#include "store/store.h"

typedef struct {
    gs_store *store;
    const char *version;
    const gs_sink *json;
} log_call;

static void list_versions(region *scratch, void *context)
{
    const log_call *call = context;
    json_t *report = json_owned(scratch, json_object());
    store_add_versions(call->store, scratch, store_version(call->store, scratch, call->version),
                       json_put(scratch, report, "versions", json_array()));
    sink_write_json(scratch, call->json, report);
}

gs_status gs_log(gs_store *store, const char *version, const gs_sink *json, gs_error *error)
{
    return store_read(store, list_versions, &(log_call){store, version, json}, error);
}
