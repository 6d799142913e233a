#include "formats/suggestions.h"
#include "store/store.h"

typedef struct {
    gs_store *store;
    gs_suggest_options options;
    const gs_sink *text;
} suggest_call;

static void suggest(region *scratch, void *context)
{
    const suggest_call *call = context;
    suggestions_write(call->store, scratch, &call->options, call->text);
}

gs_status gs_suggest(gs_store *store, const gs_suggest_options *options, const gs_sink *text,
                     gs_error *error)
{
    suggest_call call = {store, options ? *options : (gs_suggest_options){0}, text};
    return store_read(store, suggest, &call, error);
}
