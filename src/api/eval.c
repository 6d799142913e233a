#include "compare/eval/eval.h"

#include "formats/classes.h"
#include "formats/import.h"
#include "grammar/language.h"
#include "store/store.h"
#include "store/transaction.h"

typedef struct {
    gs_store *store;
    gs_eval_options options;
    const gs_sink *json;
} eval_call;

/* Scoring can take long, so no lock is held beyond this. */
static evaluation evaluation_of(region *memory, const eval_call *call)
{
    region *reading = region_child(memory);
    store_begin_reading(call->store, reading);
    int64_t version = store_version(call->store, reading, call->options.version);
    token_settings settings = store_token_settings_at(call->store, memory, version),
                   folded = settings;
    grammar *learned = store_load_grammar(call->store, memory, version);
    grammar *drawn =
        call->options.grammar ? store_load_grammar(call->store, memory, version) : NULL;
    region_close(reading);
    int64_t rules = learned->totals.rules;
    language_expand(learned, NEW_MEMBERS);
    if (drawn)
        language_expand(drawn, SEEN_MEMBERS);
    folded.lowercase = true;
    return (evaluation){.memory = memory,
                        .store = call->store,
                        .version = version,
                        .learned = learned,
                        .drawn = drawn,
                        .rules = rules,
                        .splitter = tokeniser_new(memory, &settings),
                        .folder = tokeniser_new(memory, &folded),
                        .seed = call->options.seed};
}

static void evaluate(region *scratch, void *context)
{
    const eval_call *call = context;
    const gs_eval_options *wanted = &call->options;
    if (!wanted->grammar && !wanted->trees && !wanted->tags && !wanted->sentences)
        region_fail(scratch, GS_USAGE,
                    "nothing to score against; give --grammar, --trees, --tags or --sentences");
    evaluation eval = evaluation_of(scratch, call);
    json_t *report = json_owned(scratch, json_pack("{sI}", "version", (json_int_t)eval.version));
    if (wanted->grammar)
        json_put(scratch, report, "grammar",
                 eval_grammar(&eval, grammar_of_file(scratch, wanted->grammar)));
    if (wanted->trees) {
        treebank gold = treebank_read(scratch, wanted->trees, true);
        json_put(scratch, report, "trees", eval_trees(&eval, &gold));
    }
    if (wanted->tags) {
        treebank gold = treebank_read(scratch, wanted->tags, false);
        outline whole = outline_of(scratch, eval.learned, (outline_choice){.start = START_SYMBOL});
        json_put(scratch, report, "tags", eval_tags(&eval, &gold, word_classes(scratch, &whole)));
    }
    if (wanted->sentences) {
        gs_input input = {.paths = &wanted->sentences, .path_count = 1};
        const batch *read = batch_read(scratch, &input, eval.splitter, false);
        json_put(scratch, report, "sentences", eval_sentences(&eval, read));
    }
    sink_write_json(scratch, call->json, report);
}

gs_status gs_eval(gs_store *store, const gs_eval_options *options, const gs_sink *json,
                  gs_error *error)
{
    eval_call call = {store, options ? *options : (gs_eval_options){0}, json};
    return region_try(store_region(store), evaluate, &call, error);
}
