/* gs_learn: read, load, learn, measure, commit. */
#include <math.h>

#include "api/labels.h"
#include "api/schedule.h"
#include "api/settings.h"
#include "base/json.h"
#include "store/novelty.h"
#include "store/transaction.h"

typedef struct {
    gs_store *store;
    gs_input input;
    gs_learn_options options;
    const gs_sink *summaries;
    token_settings tokens;
    schedule plan;
    region *reporting; /* holds the summary past its transaction */
    json_t *summary;   /* of the version just committed; NULL if there was nothing new */
} lesson;

/* A store that holds only an imported grammar is not tied to a method yet. */
static const method *agreed_method(region *memory, const lesson *l, const version_totals *before)
{
    const char *wanted = l->options.method;
    if (wanted && before->sentences && !l->options.rebuild && strcmp(wanted, before->method) != 0)
        region_fail(memory, GS_USAGE,
                    "the store learns by %s, not %s; leave out --method, or change the method "
                    "with --rebuild --method %s",
                    before->method, wanted, wanted);
    return method_named(memory, wanted ? wanted : before->method);
}

static void run_method(const lesson *l, region *scratch, const method *learner, working_set *set)
{
    region *learning = region_child(scratch);
    set->next->tokens = l->tokens.tokens;
    learner->learn(learning, set->next, &l->options);
    region_close(learning);
    working_set_reconcile(set);
}

/* A tag stands for having read a whole file, or all the input, so the last version gets it. */
static gs_version_label next_label(const lesson *l, region *scratch, int64_t version)
{
    gs_version_label label = l->options.label;
    if (!l->options.each_file)
        label_require_free(l->store, scratch, label.tag);
    if (!schedule_is_done(&l->plan))
        label.tag = NULL;
    else if (l->options.each_file)
        label.tag =
            label_tag_of_file(l->store, scratch, label.tag,
                              l->plan.input->sources.at[l->plan.first_source].name, version);
    return label;
}

static void summarise(lesson *l, const working_set *set, int64_t version)
{
    l->summary = store_version_summary(l->store, l->reporting, version);
    if (set->next->found)
        json_put(l->reporting, l->summary, "found", json_string(set->next->found));
}

static bool learn_batch(region *scratch, void *context)
{
    lesson *l = context;
    settings_settle(l->store, scratch, &l->tokens, l->options.pair_length);
    working_set *set = working_set_open(l->store, scratch);
    const method *learner = agreed_method(scratch, l, &set->before);
    intake taken = {.input = l->plan.input,
                    .runs = schedule_deal(&l->plan, l->store, scratch, set->before.version)};
    if (!taken.runs.count)
        return false;
    version_facts facts = {.action = "learn",
                           .learner = learner,
                           .label = next_label(l, scratch, set->before.version + 1),
                           .threads = l->options.threads,
                           .batch = &taken};
    intake_load(&taken, set);
    run_method(l, scratch, learner, set);
    novelty_survey *survey = novelty_begin(scratch, set, &taken.sentences, l->options.threads);
    int64_t version = store_commit(set, &facts);
    store_commit_novelty(set, novelty_finish(survey));
    summarise(l, set, version);
    return true;
}

static bool relearn_corpus(region *scratch, void *context)
{
    lesson *l = context;
    settings_settle(l->store, scratch, &l->tokens, l->options.pair_length);
    label_require_free(l->store, scratch, l->options.label.tag);
    working_set *set = working_set_open(l->store, scratch);
    if (!set->before.sentences)
        region_fail(scratch, GS_USAGE, "the store has no sentences to relearn; learn some first");
    version_facts facts = {.action = "rebuild",
                           .learner = agreed_method(scratch, l, &set->before),
                           .label = l->options.label,
                           .threads = l->options.threads};
    set->next->stored.load_all(set->next->stored.source);
    set->next->rebuild = true;
    set->next->notes = (method_notes){0};
    run_method(l, scratch, facts.learner, set);
    summarise(l, set, store_commit(set, &facts));
    return true;
}

/* The first summary of a plan counts what it left out. */
static void describe_input(const schedule *plan, bool is_first, region *memory, json_t *summary)
{
    uint64_t bad_rows = 0;
    for (size_t i = plan->first_source; is_first && i < plan->end_source; i++)
        bad_rows += plan->input->sources.at[i].skipped;
    json_put(memory, summary, "already_read",
             json_integer(is_first ? (json_int_t)plan->already_read : 0));
    json_put(memory, summary, "bad_rows", json_integer((json_int_t)bad_rows));
    if (plan->end_source == plan->first_source + 1) {
        const char *source = plan->input->sources.at[plan->first_source].name;
        json_put(memory, summary, "source", json_string(storable_name(memory, source)));
    }
}

/* Makes one version, if `work` finds anything to learn, and says what became of the input. */
static void write_and_report(lesson *l, region *memory, bool (*work)(region *, void *))
{
    bool is_first = l->plan.planned_for < 0;
    l->reporting = region_child(memory);
    l->summary = NULL;
    store_write(l->store, memory, work, l);
    if (!l->summary)
        l->summary = json_owned(l->reporting, json_pack("{s:n}", "version"));
    describe_input(&l->plan, is_first, l->reporting, l->summary);
    sink_write_json(l->reporting, l->summaries, l->summary);
    region_close(l->reporting);
}

static void rebuild(lesson *l, region *scratch)
{
    if (l->input.path_count || l->input.text || l->options.each_file || l->options.batch_size)
        region_fail(scratch, GS_USAGE,
                    "--rebuild relearns the stored corpus, and reads no input; "
                    "learn new input with a command of its own");
    store_require(l->store, scratch);
    write_and_report(l, scratch, relearn_corpus);
}

static void learn_input(lesson *l, region *scratch)
{
    const batch *input = batch_read(scratch, &l->input, tokeniser_new(scratch, &l->tokens), false);
    if (!input->arrivals.count)
        region_fail(scratch, GS_INPUT, "%s: there are no sentences to learn from; check the input",
                    input->sources.count == 1 ? input->sources.at[0].name : "the files");
    size_t group = l->options.each_file ? 1 : input->sources.count;
    for (size_t first = 0; first < input->sources.count; first += group) {
        l->plan = schedule_of(scratch, input, &l->options, first, first + group);
        while (!schedule_is_done(&l->plan))
            write_and_report(l, scratch, learn_batch);
    }
}

static void learn(region *scratch, void *context)
{
    lesson *l = context;
    method_named(scratch, l->options.method);
    label_checked(scratch, &l->options.label);
    if (!(l->options.effort >= 0 && isfinite(l->options.effort)))
        region_fail(scratch, GS_USAGE, "the effort must be a positive number, such as 0.5 or 4");
    l->tokens = settings_for_input(l->store, scratch, &l->input);
    if (l->options.rebuild)
        rebuild(l, scratch);
    else
        learn_input(l, scratch);
}

gs_status gs_learn(gs_store *store, const gs_input *input, const gs_learn_options *options,
                   const gs_sink *summaries, gs_error *error)
{
    lesson l = {.store = store,
                .input = input ? *input : (gs_input){0},
                .options = options ? *options : (gs_learn_options){0},
                .summaries = summaries};
    return region_try(store_region(store), learn, &l, error);
}
