/* The nodes of the stored derivations. */
#include "compare/view.h"
#include "store/codec.h"
#include "store/search.h"
#include "store/store.h"

typedef struct {
    gs_store *store;
    gs_spans_options options;
    gs_span_callback *callback;
    void *context;
} spans_call;

static void hand_over(const spans_call *call, version_view *view, uint32_t stored, symbol_id type,
                      span_list *spans)
{
    sentence_id id = read_sentence(view->source, stored);
    if (id == ID_NONE)
        return;
    region *scratch = region_child(view->memory);
    text_buffer text = {0};
    view_spans(view, id, spans);
    for_each (next, spans) {
        if (type != ID_NONE && next->type != type)
            continue;
        const type_entry *entry = &view->source->entries.at[next->type];
        spell_words(scratch, view->g, view_sentence(view, id)->words + next->tokens.first,
                    next->tokens.last - next->tokens.first, &text);
        vec_push(scratch, &text, '\0');
        gs_stored_span found = {
            stored, entry->id, entry->name, next->tokens.first, next->tokens.last, text.at};
        if (!call->callback(call->context, &found))
            region_fail(scratch, GS_CANCELLED, "the output was closed");
    }
    region_close(scratch);
}

static void list_spans(region *scratch, void *context)
{
    const spans_call *call = context;
    const gs_spans_options *options = &call->options;
    version_view *view =
        view_open(call->store, scratch, store_version(call->store, scratch, options->version));
    symbol_id type =
        options->type ? excerpt_type(view->source, store_type(call->store, scratch, options->type))
                      : ID_NONE;
    id_list sentences = {0};
    if (options->sentence > 0 && options->sentence < STORED_ID_BOUND)
        vec_push(scratch, &sentences, (uint32_t)options->sentence);
    else if (!options->sentence &&
             (type == ID_NONE || !search_type(view->source, type, &sentences)))
        sentences = search_all(view->source);
    vec_sort(&sentences, ids_ascending);
    span_list spans = {0};
    for_each (stored, &sentences)
        if (stored == sentences.at || *stored != stored[-1])
            hand_over(call, view, *stored, type, &spans);
}

gs_status gs_spans(gs_store *store, const gs_spans_options *options, gs_span_callback *callback,
                   void *context, gs_error *error)
{
    spans_call call = {store, options ? *options : (gs_spans_options){0}, callback, context};
    return store_read(store, list_spans, &call, error);
}
