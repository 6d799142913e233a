#include "formats/export.h"

#include "base/json.h"
#include "formats/marked_corpus.h"
#include "formats/template_patterns.h"
#include "grammar/language.h"
#include "store/store.h"

typedef struct {
    gs_store *store;
    gs_export_options options;
    const gs_sink *text;
} export_call;

static symbol_id start_of(region *scratch, const export_call *call, const grammar *g)
{
    if (!call->options.type)
        return START_SYMBOL;
    uint32_t stored = store_type(call->store, scratch, call->options.type);
    for (symbol_id id = 0; id < g->symbols.count; id++)
        if (!is_word(g, id) && g->symbols.at[id].origin == stored)
            return id;
    region_fail(scratch, GS_NOT_FOUND, "this version has no type %s; choose another with --at",
                call->options.type);
}

static void export_version(region *scratch, void *context)
{
    const export_call *call = context;
    int64_t version = store_version(call->store, scratch, call->options.version);
    if (is_corpus_format(call->options.format)) {
        corpus_export(call->store, scratch, version, call->options.format, call->options.type,
                      call->text);
        return;
    }
    if (is_pattern_format(call->options.format)) {
        patterns_export(call->store, scratch, version, &call->options, call->text);
        return;
    }
    grammar *g = store_load_grammar(call->store, scratch, version);
    if (!call->options.min_frequency && exports_language(scratch, call->options.format))
        language_expand(g, SEEN_MEMBERS);
    export_request request = {call->options.format, start_of(scratch, call, g),
                              call->options.min_frequency,
                              store_token_settings_at(call->store, scratch, version)};
    text_buffer text = grammar_export(scratch, g, &request);
    sink_write(scratch, call->text, text.at, text.count);
}

gs_status gs_export(gs_store *store, const gs_export_options *options, const gs_sink *text,
                    gs_error *error)
{
    export_call call = {store, options ? *options : (gs_export_options){0}, text};
    return store_read(store, export_version, &call, error);
}
