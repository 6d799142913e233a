/* gs_forget: pick, take out, relearn, commit, and perhaps erase. */
#include "api/forget.h"

#include <inttypes.h>

#include "base/json.h"
#include "store/arrivals.h"
#include "store/corrections.h"
#include "store/history.h"
#include "store/labels.h"
#include "store/tallies/word_uses.h"
#include "store/transaction.h"
#include "store/window.h"
#include "text/unicode.h"

enum { MOST_EXAMPLES = 10 };

typedef struct {
    gs_store *store;
    gs_forget_options options;
    const gs_sink *json;
    region *reporting; /* holds the report past the transaction */
    json_t *report;
} forget_call;

int64_t commit_without(gs_store *store, region *scratch, const arrival_set *going,
                       version_facts facts, const erasure *erasing)
{
    working_set *set = working_set_open(store, scratch);
    facts.learner = method_named(scratch, set->before.method);
    int64_t earlier = history_before(store, scratch, going);
    working_set_load_grammar(set); /* a method's measure may need every rule */
    if (earlier)
        history_restore(set, earlier);
    else
        history_take_out(set, going);
    if (erasing)
        drop_priors(set->next->model->grammar, erasing->rules);
    set->next->tokens = store_token_settings(store, scratch).tokens;
    if (!earlier)
        method_unlearn(facts.learner, scratch, set->next, facts.threads);
    corrections_keep(set, scratch);
    window_reset(store, scratch);
    int64_t version = store_commit(set, &facts);
    if (earlier)
        word_uses_recount(store, scratch, version);
    return version;
}

/* What is erased is quoted only beforehand, lest it live on in a job's log. */
static void describe_arrivals(const forget_call *call, region *scratch, const arrival_set *picked)
{
    region *memory = call->reporting;
    json_put(memory, call->report, "arrivals", json_integer(set_size(picked)));
    json_t *examples = json_put(memory, call->report, "examples", json_array());
    arrival_reader *in = arrivals_open(call->store, region_child(scratch),
                                       store_newest_version(call->store, scratch));
    if (call->options.erase && !call->options.dry_run)
        return;
    for_each (run, picked)
        for (int64_t id = run->first; id <= run->last && json_array_size(examples) < MOST_EXAMPLES;
             id++) {
            stored_arrival one = arrivals_get(in, id);
            json_add(memory, examples,
                     json_pack("{ss ss sI sI}", "text", one.raw, "source", one.source, "line",
                               (json_int_t)one.line, "version", (json_int_t)one.batch));
        }
}

static version_facts facts_of(const forget_call *call, region *scratch, const arrival_set *picked)
{
    const gs_forget_options *options = &call->options;
    version_facts facts = {.action = options->erase ? "erase" : "forget", .label = options->label};
    label_require_free(call->store, scratch, facts.label.tag);
    if (!facts.label.message)
        facts.label.message = region_format(scratch, "without %" PRId64 " %s", set_size(picked),
                                            set_size(picked) == 1 ? "sentence" : "sentences");
    return facts;
}

/* Returns the new version, or 0 if nothing was to be erased. */
static int64_t erase(const forget_call *call, region *scratch, const arrival_set *picked)
{
    gs_store *store = call->store;
    const gs_forget_options *options = &call->options;
    erasure plan = erasure_begin(store, scratch, picked, options->set ? NULL : options->matching);
    int64_t rules = (int64_t)table_count(plan.rules), version = 0;
    json_put(call->reporting, call->report, "imported_rules", json_integer(rules));
    json_put(call->reporting, call->report, "labels", json_integer(plan.labels));
    json_put(call->reporting, call->report, "corrections", json_integer(plan.corrections));
    if (picked->count || rules || plan.labels || plan.corrections) {
        region *committing = region_child(scratch);
        arrival_set held = set_pick(store, scratch, store_newest_version(store, scratch), NULL);
        arrival_set out = set_without(scratch, picked, &held);
        arrival_set going = set_without(scratch, picked, &out);
        version = commit_without(store, committing, &going, facts_of(call, scratch, picked), &plan);
        region_close(committing);
        erasure_finish(&plan, scratch);
    }
    json_t *places = json_put(call->reporting, call->report, "still_in", json_array());
    if (options->matching)
        store_find_text(store, scratch, options->matching, places);
    return version;
}

static bool take_out(region *scratch, void *context)
{
    const forget_call *call = context;
    gs_store *store = call->store;
    const gs_forget_options *options = &call->options;
    arrival_set picked =
        set_pick(store, scratch,
                 options->erase ? ANY_VERSION : store_newest_version(store, scratch), options->set);
    if (options->matching)
        picked = history_matching(store, scratch, &picked, options->matching);
    region *quoting = region_child(scratch);
    describe_arrivals(call, quoting, &picked);
    region_close(quoting);
    int64_t version = 0;
    if (options->erase)
        version = erase(call, scratch, &picked);
    else if (picked.count && !options->dry_run)
        version = commit_without(store, scratch, &picked, facts_of(call, scratch, &picked), NULL);
    bool keeps = version && !options->dry_run;
    json_put(call->reporting, call->report, "version",
             keeps ? json_incref(store_version_summary(store, scratch, version)) : json_null());
    return keeps;
}

static void forget(region *scratch, void *context)
{
    forget_call *call = context;
    const gs_forget_options *options = &call->options;
    if (!options->set && !options->matching)
        region_fail(scratch, GS_USAGE,
                    "say what to forget: a set, such as a batch's tag, or --matching TEXT");
    if (options->matching && (!*options->matching || !is_valid_utf8(slice_of(options->matching))))
        region_fail(scratch, GS_USAGE,
                    "the text to match is empty or not UTF-8; give some in UTF-8");
    label_checked(scratch, &options->label);
    call->reporting = scratch;
    call->report = json_owned(scratch, json_object());
    store_require(call->store, scratch);
    store_write(call->store, scratch, take_out, call);
    /* Even with nothing to erase, which finishes an erasure that was cut short. */
    if (options->erase && !options->dry_run)
        store_compact(call->store, scratch);
    sink_write_json(scratch, call->json, call->report);
}

gs_status gs_forget(gs_store *store, const gs_forget_options *options, const gs_sink *json,
                    gs_error *error)
{
    forget_call call = {store, options ? *options : (gs_forget_options){0}, .json = json};
    return region_try(store_region(store), forget, &call, error);
}
