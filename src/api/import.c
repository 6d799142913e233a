#include "formats/import.h"

#include "api/settings.h"
#include "api/written.h"
#include "store/codec.h"
#include "store/labels.h"
#include "store/store.h"
#include "store/transaction.h"
#include "store/written.h"
#include "text/source.h"

typedef struct {
    gs_store *store;
    gs_input input;
    const char *format;
    const gs_version_label *label;
} import_call;

/* What the file records stands in for the options that were not given. */
static token_settings settings_for(region *memory, const import_call *call, token_settings recorded)
{
    gs_input input = call->input;
    input.tokens = input.tokens ? input.tokens : recorded.tokens;
    input.lowercase |= recorded.lowercase;
    if (!input.mask_count) {
        input.masks = recorded.masks;
        input.mask_count = recorded.mask_count;
    }
    token_settings settings = settings_for_input(call->store, memory, &input);
    tokeniser_new(memory, &settings); /* refuses what no later command could use */
    return settings;
}

static bool is_id(const char *label)
{
    uint32_t id = type_id_of(label, strlen(label));
    return id != ID_NONE && id != START_SYMBOL;
}

/* A name that a store reserves, such as S for any type but the start, gets a "_" before it. */
static void fit_names(region *memory, const char *file, grammar *g)
{
    interner *taken = interner_new(memory);
    for_each (s, &g->symbols)
        if (!s->is_word)
            interner_add(taken, s->text, strlen(s->text));
    for (symbol_id id = START_SYMBOL + 1; id < g->symbols.count; id++) {
        const char *name = g->symbols.at[id].text;
        if (is_word(g, id) || is_id(name) || label_can_name_type(name))
            continue;
        while (interner_find(taken, name, strlen(name)) != ID_NONE)
            name = region_format(memory, "_%s", name);
        if (!label_can_name_type(name))
            region_fail(memory, GS_INPUT,
                        "%s: a store cannot keep the name %s; shorten it to "
                        "letters, digits and '_'",
                        file, excerpt(memory, slice_of(g->symbols.at[id].text)));
        interner_add(taken, name, strlen(name));
        g->symbols.at[id].text = name;
    }
}

/* A word that the store already has came in cut by its file, as in CoNLL-U. */
static void require_cuttable(region *memory, const import_call *call, const grammar *g,
                             const token_settings *tokens)
{
    region *scratch = region_child(memory);
    tokeniser *splitter = tokeniser_new(scratch, tokens);
    bool exists = store_try_reading(call->store, scratch);
    symbol_id cursor = START_SYMBOL;
    for (const char *word; (word = grammar_next_uncuttable(scratch, g, splitter, &cursor));)
        if (!exists || !written_word_is_stored(call->store, scratch, word))
            region_fail(
                memory, GS_INPUT,
                "%s: no sentence could have the word '%s', since --tokens words cuts it up; "
                "write its tokens apart, or import into a new store with --tokens spaces",
                source_label(&call->input, 0), excerpt(memory, slice_of(word)));
    region_close(scratch);
}

static void import(region *scratch, void *context)
{
    const import_call *call = context;
    imported_grammar read = grammar_import(scratch, &call->input, call->format);
    token_settings tokens = settings_for(scratch, call, read.tokens);
    grammar *fitted = grammar_retokenised(scratch, read.grammar, tokens);
    if (!read.tokens.tokens && strcmp(tokens.tokens, "words") == 0)
        require_cuttable(scratch, call, fitted, &tokens);
    fit_names(scratch, source_label(&call->input, 0), fitted);
    commit_written_grammar(call->store, scratch, fitted, &tokens, call->label);
}

gs_status gs_import(gs_store *store, const gs_input *input, const char *format,
                    const gs_version_label *label, gs_error *error)
{
    import_call call = {store, input ? *input : (gs_input){0}, format, label};
    return region_try(store_region(store), import, &call, error);
}
