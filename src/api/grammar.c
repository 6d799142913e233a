#include "api/grammar.h"

#include "store/ngrams.h"
#include "store/store.h"

typedef struct {
    gs_store *store;
    const char *version;
    region *memory;
    gs_grammar *loaded;
} opening;

static void open_version(region *scratch, void *context)
{
    opening *call = context;
    int64_t version = store_version(call->store, scratch, call->version);
    region *memory = call->memory = region_child(store_region(call->store));
    gs_grammar *loaded = NEW(memory, gs_grammar, 1);
    *loaded = (gs_grammar){.memory = memory,
                           .store = call->store,
                           .version = version,
                           .settings = store_token_settings_at(call->store, memory, version)};
    call->loaded = loaded;
}

gs_status gs_grammar_open(gs_store *store, const char *version, gs_grammar **opened,
                          gs_error *error)
{
    opening call = {.store = store, .version = version};
    gs_status status = store_read(store, open_version, &call, error);
    if (status != GS_OK)
        region_close(call.memory);
    *opened = status == GS_OK ? call.loaded : NULL;
    return status;
}

void gs_grammar_close(gs_grammar *loaded)
{
    if (loaded)
        region_close(loaded->memory);
}

typedef struct {
    gs_grammar *loaded;
    void (*work)(region *scratch, void *context);
    void *context;
} framed_call;

static void run_with_cache(region *scratch, void *context)
{
    const framed_call *call = context;
    if (!call->loaded->cache)
        call->loaded->cache = region_child(call->loaded->memory);
    call->work(scratch, call->context);
}

static void refuse_inner_call(region *scratch, void *context)
{
    (void)context;
    region_fail(scratch, GS_USAGE,
                "a callback cannot use the grammar that called it; open another");
}

/* The frame is on the store's region, like a read's, so the innermost catches every failure. */
gs_status loaded_try(gs_grammar *loaded, void (*work)(region *scratch, void *context),
                     void *context, gs_error *error)
{
    if (loaded->busy)
        return region_try(loaded->memory, refuse_inner_call, NULL, error);
    framed_call call = {loaded, work, context};
    loaded->busy = true;
    gs_status status = region_try(store_region(loaded->store), run_with_cache, &call, error);
    loaded->busy = false;
    if (status != GS_OK) {
        region_close(loaded->cache);
        *loaded = (gs_grammar){.memory = loaded->memory,
                               .store = loaded->store,
                               .version = loaded->version,
                               .settings = loaded->settings};
    }
    return status;
}

void loaded_read(gs_grammar *loaded, void (*work)(region *scratch, void *context), void *context)
{
    gs_error error;
    if (store_read(loaded->store, work, context, &error) != GS_OK)
        region_fail(loaded->memory, error.status, "%s", error.message);
}

predictor *loaded_predictor(gs_grammar *loaded)
{
    if (!loaded->predictor)
        loaded->predictor = predictor_new(
            loaded->cache, ngrams_of(loaded->store, loaded->cache, loaded->version), false);
    return loaded->predictor;
}
