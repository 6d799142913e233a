/* Sets and concordances. */
#include "compare/find/concordance.h"
#include "store/store.h"

typedef struct {
    gs_store *store;
    const char *version, *set;
    gs_run_callback *callback;
    void *context;
} pick_call;

static void pick(region *scratch, void *context)
{
    const pick_call *call = context;
    arrival_set set = set_pick(call->store, scratch,
                               store_version(call->store, scratch, call->version), call->set);
    for_each (run, &set)
        if (!call->callback(call->context, run->first, run->last))
            region_fail(scratch, GS_CANCELLED, "the output was closed");
}

gs_status gs_pick(gs_store *store, const char *version, const char *set, gs_run_callback *callback,
                  void *context, gs_error *error)
{
    return store_read(store, pick, &(pick_call){store, version, set, callback, context}, error);
}

typedef struct {
    gs_store *store;
    gs_find_options options;
    gs_hit_callback *callback; /* NULL to count */
    void *context;
    const gs_sink *json;
} find_call;

static void find(region *scratch, void *context)
{
    const find_call *call = context;
    const gs_find_options *options = &call->options;
    int64_t version = store_version(call->store, scratch, options->version);
    arrival_set within = set_pick(call->store, scratch, version, options->set);
    version_view *view = view_open(call->store, scratch, version);
    const char *pattern = options->pattern ? options->pattern : "";
    if (call->callback)
        concordance_list(view, pattern, &within, options->sort, call->callback, call->context);
    else
        sink_write_json(scratch, call->json, concordance_count(view, pattern, &within));
}

gs_status gs_find(gs_store *store, const gs_find_options *options, gs_hit_callback *callback,
                  void *context, gs_error *error)
{
    find_call call = {store, options ? *options : (gs_find_options){0}, callback,
                      .context = context};
    return store_read(store, find, &call, error);
}

gs_status gs_find_counts(gs_store *store, const gs_find_options *options, const gs_sink *json,
                         gs_error *error)
{
    find_call call = {store, options ? *options : (gs_find_options){0}, .json = json};
    return store_read(store, find, &call, error);
}
