#include "base/json.h"
#include "compare/reports.h"
#include "store/store.h"

typedef struct {
    gs_store *store;
    gs_types_options options;
    const gs_sink *json;
} types_call;

/* The text as the store would hold it: its tokens, joined by spaces. */
static const char *normalised(gs_store *store, region *memory, int64_t version, const char *text)
{
    token_settings settings = store_token_settings_at(store, memory, version);
    const batch *read = batch_of_text(memory, text, strlen(text), tokeniser_new(memory, &settings));
    if (!read->tokens.count)
        region_fail(memory, GS_USAGE, "--word is blank; give a word or a phrase");
    text_buffer joined = {0};
    for_each (token, &read->tokens) {
        const char *word = interner_bytes(read->words, *token);
        if (!store_has_word(store, memory, word))
            region_fail(memory, GS_NOT_FOUND, "the store has no word '%s'; check its spelling%s",
                        word, settings.lowercase ? "" : " and its capitals");
        vec_append(memory, &joined, word, strlen(word));
        vec_push(memory, &joined, ' ');
    }
    return region_copy(memory, joined.at, joined.count - 1);
}

static void list_types(region *scratch, void *context)
{
    const types_call *call = context;
    const gs_types_options *wanted = &call->options;
    int64_t version = store_version(call->store, scratch, wanted->version);
    const char *member =
        wanted->word ? normalised(call->store, scratch, version, wanted->word) : NULL;
    version_view *view = view_open(call->store, scratch, version);
    sink_write_json(scratch, call->json, report_types(view, member, wanted->limit));
}

gs_status gs_types(gs_store *store, const gs_types_options *options, const gs_sink *json,
                   gs_error *error)
{
    types_call call = {store, options ? *options : (gs_types_options){0}, json};
    return store_read(store, list_types, &call, error);
}
