#include <inttypes.h>

#include "base/json.h"
#include "compare/reports.h"
#include "store/store.h"

typedef struct {
    gs_store *store;
    gs_diff_options options;
    const gs_sink *json;
} diff_call;

static int64_t version_before(gs_store *store, region *memory, int64_t version)
{
    if (version == store_oldest_version(store, memory))
        region_fail(memory, GS_NOT_FOUND,
                    "version %" PRId64 " is the oldest in the store, so there is none before it "
                    "to compare; learn another batch, or name two versions",
                    version);
    return version - 1;
}

static void compare_versions(region *scratch, void *context)
{
    const diff_call *call = context;
    const gs_diff_options *wanted = &call->options;
    gs_store *store = call->store;
    int64_t to = store_version(store, scratch, wanted->to);
    int64_t from = wanted->from ? store_version(store, scratch, wanted->from)
                                : version_before(store, scratch, to);
    uint32_t type = wanted->type ? store_type(store, scratch, wanted->type) : ID_NONE;
    version_view *before = view_open(store, scratch, from);
    version_view *after = view_open(store, scratch, to);
    sink_write_json(scratch, call->json, report_diff(before, after, type, wanted->full));
}

gs_status gs_diff(gs_store *store, const gs_diff_options *options, const gs_sink *json,
                  gs_error *error)
{
    diff_call call = {store, options ? *options : (gs_diff_options){0}, json};
    return store_read(store, compare_versions, &call, error);
}
