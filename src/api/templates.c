#include "compare/templates.h"

#include "base/json.h"
#include "store/store.h"

typedef struct {
    gs_store *store;
    gs_templates_options options;
    const gs_sink *json;
} templates_call;

static void list_templates(region *scratch, void *context)
{
    const templates_call *call = context;
    int64_t version = store_version(call->store, scratch, call->options.version);
    sink_write_json(
        scratch, call->json,
        report_templates(call->store, scratch, version, call->options.set, call->options.limit));
}

gs_status gs_templates(gs_store *store, const gs_templates_options *options, const gs_sink *json,
                       gs_error *error)
{
    templates_call call = {store, options ? *options : (gs_templates_options){0}, json};
    return store_read(store, list_templates, &call, error);
}
