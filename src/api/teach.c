/* gs_teach and gs_teach_examples. */
#include "api/settings.h"
#include "base/json.h"
#include "learn/constraints/constraints.h"
#include "store/commit.h"
#include "store/corrections.h"
#include "store/labels.h"
#include "store/novelty.h"
#include "store/proposals.h"
#include "store/transaction.h"
#include "store/undo.h"
#include "text/source.h"

typedef struct {
    gs_store *store;
    gs_correction correction;
    gs_input input; /* of examples, as are the next two */
    token_settings tokens;
    marked_list marked;
    gs_learn_options options;
    const gs_sink *json;
    region *reporting; /* holds the report past its transaction */
    json_t *report;
} teach_call;

static void commit(teach_call *call, region *scratch, working_set *set, const intake *examples)
{
    version_facts facts = {"teach", method_named(scratch, NULL), call->options.label,
                           call->options.threads, .batch = examples};
    if (set->next->rebuild)
        set->next->notes = (method_notes){0};
    if (set->next->rebuild && (set->before.sentences || examples))
        facts.learner->learn(scratch, set->next, &call->options);
    else
        constraints_enforce(scratch, set->next);
    if (!set->next->model->grammar->symbols.at[START_SYMBOL].counts.rules)
        region_fail(scratch, GS_USAGE,
                    "no sentence would be left in the language; learn some sentences first");
    working_set_reconcile(set);
    novelty_survey *survey =
        examples ? novelty_begin(scratch, set, &examples->sample, call->options.threads) : NULL;
    int64_t version = store_commit(set, &facts);
    if (survey)
        store_commit_novelty(set, novelty_finish(survey));
    call->report = store_version_summary(call->store, call->reporting, version);
}

static bool report(teach_call *call, proposals *p, int64_t before)
{
    region *memory = call->reporting;
    bool changed = call->report != NULL;
    if (!changed)
        call->report = json_owned(memory, json_pack("{s:n}", "version"));
    proposals_finish(p, memory, call->report);
    corrections_compare(call->store, memory, before, before + changed, call->report);
    return changed;
}

static working_set *open_revision(const teach_call *call, region *scratch)
{
    label_require_free(call->store, scratch, call->options.label.tag);
    return working_set_open(call->store, scratch);
}

static void propose(proposals *p, const gs_correction *c)
{
    static const correction_kind MEMBER_KINDS[] = {
        [GS_PUT] = CORRECTION_PUT, [GS_REMOVE] = CORRECTION_REMOVE, [GS_SPLIT] = CORRECTION_SPLIT};
    if (c->action == GS_MERGE)
        propose_merge(p, c->type, c->other);
    else if (c->action == GS_REJECT)
        for (size_t i = 0; i < c->count; i++)
            propose_reject(p, c->texts[i]);
    else if (c->action != GS_UNDO)
        propose_members(p, MEMBER_KINDS[c->action], c->type, c->other, c->texts, c->count);
}

static bool correct(region *scratch, void *context)
{
    teach_call *call = context;
    const gs_correction *c = &call->correction;
    working_set *set = open_revision(call, scratch);
    if (c->action == GS_UNDO)
        corrections_undo(set, c->texts, c->count);
    proposals *p = proposals_begin(set, scratch);
    propose(p, c);
    if (c->action == GS_UNDO || proposals_are_new(p))
        commit(call, scratch, set, NULL);
    return report(call, p, set->before.version);
}

static bool learn_examples(region *scratch, void *context)
{
    teach_call *call = context;
    settings_settle(call->store, scratch, &call->tokens, 0);
    working_set *set = open_revision(call, scratch);
    proposals *p = proposals_begin(set, scratch);
    intake taken = propose_marked(p, &call->marked, &call->input);
    bool arrivals = taken.count > 0;
    if (arrivals)
        intake_load(&taken, set);
    set->next->rebuild = arrivals;
    for_each (c, &set->next->constraints.corrections)
        set->next->rebuild |= c->pending && c->kind == CORRECTION_EXAMPLE;
    if (arrivals || proposals_are_new(p))
        commit(call, scratch, set, arrivals ? &taken : NULL);
    return report(call, p, set->before.version);
}

static void write_and_report(teach_call *call, region *scratch, bool (*work)(region *, void *))
{
    label_checked(scratch, &call->options.label);
    call->reporting = scratch;
    store_write(call->store, scratch, work, call);
    sink_write_json(scratch, call->json, call->report);
}

static void teach(region *scratch, void *context)
{
    teach_call *call = context;
    const gs_correction *c = &call->correction;
    bool lacks_type = !c->type && c->action != GS_REJECT && c->action != GS_UNDO;
    if ((unsigned)c->action > GS_UNDO || lacks_type ||
        (c->action == GS_MERGE ? !c->other : !c->count))
        region_fail(scratch, GS_USAGE, "the correction lacks its action, a type or its texts");
    store_require(call->store, scratch);
    write_and_report(call, scratch, correct);
}

static void teach_examples(region *scratch, void *context)
{
    teach_call *call = context;
    call->marked = marked_read_input(scratch, &call->input);
    if (!call->marked.count)
        region_fail(scratch, GS_INPUT, "%s: there are no examples; check the input",
                    source_label(&call->input, 0));
    call->input.format = NULL;
    call->tokens = settings_for_input(call->store, scratch, &call->input);
    write_and_report(call, scratch, learn_examples);
}

static teach_call call_of(gs_store *store, const gs_teach_options *options, const gs_sink *json)
{
    gs_teach_options given = options ? *options : (gs_teach_options){0};
    return (teach_call){
        store, .json = json,
        .options = {.label = given.label, .seed = given.seed, .threads = given.threads}};
}

gs_status gs_teach(gs_store *store, const gs_correction *asked, const gs_teach_options *options,
                   const gs_sink *json, gs_error *error)
{
    teach_call call = call_of(store, options, json);
    call.correction = asked ? *asked : (gs_correction){0};
    return region_try(store_region(store), teach, &call, error);
}

gs_status gs_teach_examples(gs_store *store, const gs_input *input, const gs_teach_options *options,
                            const gs_sink *json, gs_error *error)
{
    teach_call call = call_of(store, options, json);
    call.input = input ? *input : (gs_input){0};
    return region_try(store_region(store), teach_examples, &call, error);
}
