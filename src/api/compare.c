#include "api/grammar.h"
#include "compare/contrast/contrast.h"
#include "store/codec.h"
#include "store/store.h"

/* Each feature is tested once for each, and no table could show more. */
enum { MOST_GROUPS = 2000 };

typedef struct {
    gs_store *store;
    gs_compare_options options;
    const gs_sink *json;
} compare_call;

/* ---- Text outside the store ---- */

typedef struct {
    version_view *view;
    VEC(group_row) analyses;
} outside_text;

static bool take_analysis(void *context, const gs_parse *result)
{
    outside_text *text = context;
    group_row analysis = {.unparsed = !result->full,
                          .template = result->template_id
                                          ? view_template_named(text->view, result->template_id)
                                          : NULL};
    for (const gs_span *next = result->spans; next < result->spans + result->span_count; next++)
        vec_push(
            text->view->memory, &analysis.spans,
            (span){excerpt_type(text->view->source, type_id_of(next->type, strlen(next->type))),
                   {(uint32_t)next->first, (uint32_t)next->last}});
    vec_push(text->view->memory, &text->analyses, analysis);
    return true;
}

static void close_grammar(void *loaded)
{
    gs_grammar_close(loaded);
}

static void add_outside(grouping *all, const gs_input *input)
{
    version_view *view = all->view;
    region *memory = view->memory;
    gs_grammar *loaded;
    gs_error error;
    if (gs_grammar_open(view->source->store,
                        region_format(memory, "%lld", (long long)view->source->version), &loaded,
                        &error) != GS_OK)
        region_fail(memory, error.status, "%s", error.message);
    region_defer(memory, close_grammar, loaded);
    token_settings_agreed(memory, input, &loaded->settings);
    const batch *read = batch_read(memory, input, tokeniser_new(memory, &loaded->settings), true);
    outside_text text = {.view = view};
    if (loaded_parse_batch(loaded, read, take_analysis, &text, &error) != GS_OK)
        region_fail(memory, error.status, "%s", error.message);
    grouping_add_text(all, read, text.analyses.at);
}

/* ---- The groups ---- */

static bool is_rest(const char *set)
{
    return set && strcmp(set, "rest") == 0;
}

static void require_sentences(const grouping *all)
{
    if (!vec_last(&all->orders).sentences.count)
        region_fail(all->view->memory, GS_NOT_FOUND,
                    "'%s' has no sentences to compare; check its spelling in `gramstore log` or "
                    "the view `occurrences`",
                    vec_last(&all->groups).name);
}

/* Returns the stored arrivals of both. */
static arrival_set add_sides(grouping *all, const gs_compare_options *options)
{
    const excerpt *source = all->view->source;
    region *memory = source->memory;
    const char *const names[SIDES] = {options->left, options->right};
    const gs_input *const texts[SIDES] = {options->left_text, options->right_text};
    arrival_set whole = set_pick(source->store, memory, source->version, NULL), sets[SIDES] = {0};
    for (side which = LEFT; which < SIDES; which++)
        if (!texts[which] && !is_rest(names[which]))
            sets[which] = set_pick(source->store, memory, source->version, names[which]);
    for (side which = LEFT; which < SIDES; which++) {
        if (!texts[which] && is_rest(names[which]))
            sets[which] = set_without(memory, &whole, &sets[!which]);
        if (texts[which])
            add_outside(all, texts[which]);
        else
            grouping_add_set(all, names[which], &sets[which]);
        require_sentences(all);
    }
    arrival_set not_left = set_without(memory, &whole, &sets[LEFT]);
    arrival_set neither = set_without(memory, &not_left, &sets[RIGHT]);
    return set_without(memory, &whole, &neither);
}

static void add_trend(grouping *all, const arrival_set *within, const char *key)
{
    region *memory = all->view->memory;
    set_groups parts = set_divide(all->view->source->store, memory, within, key);
    if (parts.count < 2 || parts.count > MOST_GROUPS)
        region_fail(memory, GS_USAGE,
                    "these sentences have %zu value%s of '%s', and a trend takes 2 to %d; choose "
                    "another key, such as batch, hour or month",
                    parts.count, parts.count == 1 ? "" : "s", key, MOST_GROUPS);
    for_each (part, &parts)
        grouping_add_set(all, part->value, &part->arrivals);
}

static void compare_sets(region *scratch, void *context)
{
    const compare_call *call = context;
    const gs_compare_options *options = &call->options;
    bool has_left = options->left || options->left_text,
         has_right = options->right || options->right_text;
    if (has_right ? !has_left : !options->over || options->left_text)
        region_fail(scratch, GS_USAGE,
                    "give two sets to compare, or --over and at most one set of the store");
    if (is_rest(options->left) && (!has_right || is_rest(options->right)))
        region_fail(scratch, GS_USAGE, "'rest' is all but the other set; name that one");
    int64_t version = store_version(call->store, scratch, options->version);
    grouping *all = grouping_new(view_open(call->store, scratch, version));
    arrival_set within = has_right ? add_sides(all, options)
                                   : set_pick(call->store, scratch, version, options->left);
    contrast asked = {all, .first_trend = all->groups.count, .over = options->over,
                      .limit = options->limit};
    if (options->over)
        add_trend(all, &within, options->over);
    asked.compared = has_right ? SIDES : all->groups.count;
    sink_write_json(scratch, call->json, report_contrast(&asked));
}

gs_status gs_compare(gs_store *store, const gs_compare_options *options, const gs_sink *json,
                     gs_error *error)
{
    compare_call call = {store, options ? *options : (gs_compare_options){0}, json};
    return store_read(store, compare_sets, &call, error);
}
