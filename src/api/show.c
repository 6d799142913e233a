#include "base/json.h"
#include "compare/reports.h"
#include "store/store.h"

typedef struct {
    gs_store *store;
    const char *version, *type;
    size_t limit;
    const gs_sink *json;
} show_call;

static void show_type(region *scratch, void *context)
{
    const show_call *call = context;
    if (!call->type)
        region_fail(scratch, GS_USAGE, "no type was given; give an id, such as T12, or a name");
    int64_t version = store_version(call->store, scratch, call->version);
    uint32_t type = store_type(call->store, scratch, call->type);
    version_view *view = view_open(call->store, scratch, version);
    sink_write_json(scratch, call->json, report_type(view, type, call->limit));
}

gs_status gs_show(gs_store *store, const char *version, const char *type, size_t limit,
                  const gs_sink *json, gs_error *error)
{
    return store_read(store, show_type, &(show_call){store, version, type, limit, json}, error);
}
