/* gs_learn: read, load, learn, measure, commit. */
#include <math.h>

#include "api/forget.h"
#include "api/learning.h"
#include "api/settings.h"
#include "base/json.h"
#include "learn/starts/format/hint.h"
#include "store/corrections.h"
#include "store/cuts.h"
#include "store/history.h"
#include "store/labels.h"
#include "store/novelty.h"
#include "store/sources.h"
#include "store/tallies/word_uses.h"
#include "store/transaction.h"
#include "store/window.h"
#include "text/metadata.h"
#include "text/tokeniser.h"

/* A store that holds only an imported grammar is not tied to a method yet. */
static const method *agreed_method(region *memory, const learning *l, const version_totals *before)
{
    const char *wanted = l->options.method;
    if (wanted && before->sentences && !l->options.rebuild && strcmp(wanted, before->method) != 0)
        region_fail(memory, GS_USAGE,
                    "the store learns by %s, not %s; leave out --method, or change the method "
                    "with --rebuild --method %s",
                    before->method, wanted, wanted);
    if (wanted && strcmp(wanted, "mdl") != 0 && before->version)
        corrections_require_none(l->store, memory, wanted, before->sentences > 0);
    return method_named(memory, wanted ? wanted : before->method);
}

static void run_method(const learning *l, region *scratch, const method *learner, working_set *set)
{
    region *searching = region_child(scratch);
    set->next->tokens = l->tokens.tokens;
    learner->learn(searching, set->next, &l->options);
    region_close(searching);
}

/* A tag stands for having read a whole file, or all the input, so the last version gets it. */
static gs_version_label next_label(const learning *l, region *scratch, int64_t version)
{
    gs_version_label label = l->options.label;
    if (!l->options.each_file)
        label_require_free(l->store, scratch, label.tag);
    if (!schedule_is_done(&l->plan))
        label.tag = NULL;
    else if (l->options.each_file)
        label.tag = label_tag_of_file(l->store, scratch, label.tag,
                                      l->plan.input->sources.at[l->first_source].name, version);
    return label;
}

static void summarise(learning *l, const working_set *set, int64_t version)
{
    l->summary = store_version_summary(l->store, l->reporting, version);
    corrections_report_arrived(set, l->reporting, l->summary);
    if (set->next->found)
        json_put(l->reporting, l->summary, "found", json_string(set->next->found));
    json_put(l->reporting, l->summary, "cut_short",
             json_boolean(set->next->model->search_cut_short));
    if (!set->before.sentences && !l->input.tokens && strcmp(l->tokens.tokens, "words") == 0 &&
        looks_like_format(set->next->model))
        json_put(l->reporting, l->summary, "looks_like", json_string("format"));
}

/* Makes a version of its own for what has left the window, if a batch could not take it along: as
 * when the window is new, or the batch spans more. */
static void finish_window(learning *l, region *scratch)
{
    arrival_set expired = window_expire(l->store, scratch, NULL, NULL);
    l->expired += set_size(&expired);
    if (expired.count) {
        region *committing = region_child(scratch);
        version_facts facts = {.action = "forget",
                               .label.message = "outside the window",
                               .threads = l->options.threads};
        commit_without(l->store, committing, &expired, facts, NULL);
        region_close(committing);
    }
    window_prune(l->store, scratch);
}

static bool keep_window(const learning *l, region *scratch)
{
    return l->options.window &&
           window_keep(l->store, scratch, window_named(scratch, l->options.window));
}

static bool learn_batch(region *scratch, void *context)
{
    learning *l = context;
    settings_settle(l->store, scratch, &l->tokens, l->options.pair_length);
    working_set *set = working_set_open(l->store, scratch);
    const method *learner = agreed_method(scratch, l, &set->before);
    intake taken = schedule_deal(&l->plan, l->store, scratch, set->before.version);
    if (keep_window(l, scratch) && !taken.count && set->before.version) {
        finish_window(l, scratch);
        return true;
    }
    if (!taken.count)
        return false;
    taken.metadata = l->metadata;
    if (tokeniser_log(l->splitter))
        store_keep_log_layouts(l->store, scratch, log_layouts(tokeniser_log(l->splitter)));
    version_facts facts = {.action = "learn",
                           .learner = learner,
                           .label = next_label(l, scratch, set->before.version + 1),
                           .threads = l->options.threads,
                           .batch = &taken};
    intake_load(&taken, set);
    run_method(l, scratch, learner, set);
    intake_replace(&taken, set);
    arrival_set expired = window_expire(l->store, scratch, &taken, facts.label.date);
    l->expired = set_size(&expired);
    if (expired.count) {
        history_take_out(set, &expired);
        corrections_keep(set, scratch);
    }
    working_set_reconcile(set);
    novelty_survey *survey = novelty_begin(scratch, set, &taken.sample, l->options.threads);
    int64_t version = store_commit(set, &facts);
    store_commit_novelty(set, novelty_finish(survey));
    summarise(l, set, version);
    json_put(l->reporting, l->summary, "replaced", json_integer((json_int_t)taken.replaced.count));
    finish_window(l, scratch);
    return true;
}

static bool has_token_options(const gs_input *input)
{
    return input->tokens || input->lowercase || input->no_lowercase || input->mask_count;
}

static bool relearn_corpus(region *scratch, void *context)
{
    learning *l = context;
    l->tokens = store_token_settings(l->store, scratch);
    settings_settle(l->store, scratch, &l->tokens, l->options.pair_length);
    label_require_free(l->store, scratch, l->options.label.tag);
    working_set *set = working_set_open(l->store, scratch);
    if (!set->before.sentences)
        region_fail(scratch, GS_USAGE, "the store has no sentences to relearn; learn some first");
    version_facts facts = {.action = "rebuild",
                           .learner = agreed_method(scratch, l, &set->before),
                           .label = l->options.label,
                           .threads = l->options.threads};
    intake recut;
    if (has_token_options(&l->input)) {
        l->tokens = token_settings_changed(scratch, &l->input, l->tokens);
        recut = cuts_begin(set, learning_backlog(l, scratch), &l->tokens);
        facts.recut = &recut;
    }
    set->next->stored.load_all(set->next->stored.source);
    set->next->rebuild = true;
    set->next->notes = (method_notes){0};
    run_method(l, scratch, facts.learner, set);
    int64_t version = store_commit(set, &facts);
    if (facts.recut)
        word_uses_recount(l->store, scratch, version);
    summarise(l, set, version);
    if (keep_window(l, scratch))
        finish_window(l, scratch);
    return true;
}

/* What was wrong with a source is told once. */
static void describe_input(const learning *l, region *memory)
{
    json_int_t bad_rows = 0, dirt[4] = {0};
    for (size_t i = l->first_source; i < l->plan.end_source; i++) {
        waiting_source *source = &l->plan.input->sources.at[i];
        bad_rows += (json_int_t)source->skipped;
        dirt[0] += (json_int_t)source->mended.zero_bytes;
        dirt[1] += (json_int_t)source->mended.colour_codes;
        dirt[2] += (json_int_t)source->mended.invalid_text;
        dirt[3] += (json_int_t)source->mended.too_long;
        source->skipped = 0;
        source->mended = (log_dirt){0};
    }
    json_put(memory, l->summary, "already_read", json_integer((json_int_t)l->plan.already_read));
    json_put(memory, l->summary, "bad_rows", json_integer(bad_rows));
    json_put(memory, l->summary, "mended",
             json_pack("{sIsIsIsI}", "zero_bytes", dirt[0], "colour_codes", dirt[1], "invalid_text",
                       dirt[2], "too_long", dirt[3]));
    if (l->plan.end_source == l->first_source + 1) {
        const char *source = l->plan.input->sources.at[l->first_source].name;
        json_put(memory, l->summary, "source", json_string(storable_name(memory, source)));
    }
}

/* Makes one version, if `work` finds anything to learn, and says what became of the input. */
static void write_and_report(learning *l, region *memory, bool (*work)(region *, void *))
{
    l->reporting = region_child(memory);
    l->summary = NULL;
    l->expired = 0;
    store_write(l->store, memory, work, l);
    if (!l->summary)
        l->summary = json_owned(l->reporting, json_pack("{s:n}", "version"));
    json_put(l->reporting, l->summary, "expired", json_integer(l->expired));
    describe_input(l, l->reporting);
    sink_write_json(l->reporting, l->summaries, l->summary);
    region_close(l->reporting);
}

static void rebuild(learning *l, region *scratch)
{
    if (l->input.path_count || l->input.text || l->options.each_file || l->options.batch_size ||
        l->options.follow || l->metadata)
        region_fail(scratch, GS_USAGE,
                    "--rebuild relearns the stored corpus, and reads no input; "
                    "learn new input with a command of its own");
    store_require(l->store, scratch);
    write_and_report(l, scratch, relearn_corpus);
}

backlog *learning_backlog(const learning *l, region *memory)
{
    backlog *input = backlog_new(memory, store_path(l->store));
    input->now = l->options.label.date ? label_end_of_date(l->options.label.date) : 0;
    return input;
}

void learning_take(learning *l, region *memory, backlog *input)
{
    size_t group = l->options.each_file ? 1 : input->sources.count;
    for (l->first_source = 0; l->first_source < input->sources.count; l->first_source += group) {
        l->plan = (schedule){input,
                             &l->input,
                             l->options.again,
                             l->options.batch_size,
                             l->first_source,
                             .end_source = l->first_source + group};
        do
            write_and_report(l, memory, learn_batch);
        while (!schedule_is_done(&l->plan));
    }
}

static void learn_input(learning *l, region *scratch)
{
    backlog *input = learning_backlog(l, scratch);
    backlog_read(input, &l->input, l->splitter, NULL);
    bool is_as_expected = false;
    for_each (source, &input->sources)
        is_as_expected |= source->arrivals || source->may_be_empty;
    if (!is_as_expected)
        region_fail(scratch, GS_INPUT, "%s: there are no sentences to learn from; check the input",
                    input->sources.count == 1 ? input->sources.at[0].name : "the files");
    learning_take(l, scratch, input);
}

static void learn(region *scratch, void *context)
{
    learning *l = context;
    method_named(scratch, l->options.method);
    label_checked(scratch, &l->options.label);
    if (!(l->options.effort >= 0 && isfinite(l->options.effort)))
        region_fail(scratch, GS_USAGE, "the effort must be a positive number, such as 0.5 or 4");
    if (l->options.every && !(l->options.follow && l->options.every > 0))
        region_fail(scratch, GS_USAGE, "--every takes a positive time, and goes with --follow");
    if (l->options.window)
        window_named(scratch, l->options.window);
    l->metadata = metadata_of_pairs(scratch, l->options.meta, l->options.meta_count, &l->input);
    if (l->options.rebuild) {
        rebuild(l, scratch);
        return;
    }
    l->tokens = settings_for_input(l->store, scratch, &l->input);
    l->splitter = tokeniser_new(scratch, &l->tokens);
    if (l->options.follow)
        learning_follow(l, scratch);
    else
        learn_input(l, scratch);
}

gs_status gs_learn(gs_store *store, const gs_input *input, const gs_learn_options *options,
                   const gs_sink *summaries, gs_error *error)
{
    learning l = {.store = store,
                  .input = input ? *input : (gs_input){0},
                  .options = options ? *options : (gs_learn_options){0},
                  .summaries = summaries};
    return region_try(store_region(store), learn, &l, error);
}
