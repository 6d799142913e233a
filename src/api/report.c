/* gs_report: gathers the other reports into the data of one page. Each is a read of its own, so
 * that a long report does not hold up a writer; they agree because a version never changes. */
#include <string.h>

#include "base/parallel.h"
#include "compare/reports.h"
#include "formats/report/page.h"
#include "store/handle.h"
#include "store/sources.h"
#include "store/store.h"

/* Together these keep the page to a few megabytes, whatever the store's size. */
enum {
    LISTED_TYPES = 3000,     /* with their commonest members */
    DETAILED_TYPES = 300,    /* with rules, contexts, examples and history too */
    SEARCHED_WORDS = 100000, /* of all the types together */
    DETAIL_MEMBERS = 40,
    DETAIL_ITEMS = 10, /* of each other kind */
    DETAIL_EXAMPLES = 5,
    NEIGHBOUR_DIFFS = 100, /* from the newest version back */
    TREE_TOKENS = 30       /* a longer sentence makes a drawing too wide to read */
};

typedef struct {
    gs_store *store;
    const char *version_given;
    const gs_sink *html;
    int64_t oldest, newest;
    json_t *data;
} report;

static void require(region *memory, gs_status status, const gs_error *error)
{
    if (status != GS_OK)
        region_fail(memory, status, "%s", error->message);
}

/* ---- Versions and types ---- */

static void cut_list(json_t *object, const char *key, size_t length)
{
    json_t *list = json_object_get(object, key);
    while (json_array_size(list) > length)
        json_array_remove(list, json_array_size(list) - 1);
}

static uint32_t stored_id(version_view *view, const json_t *type)
{
    return store_type(view->source->store, view->memory,
                      json_string_value(json_object_get(type, "type")));
}

/* The words that a type has directly, however rare, for the search. Returns how many. */
static size_t add_words(version_view *view, json_t *type, size_t limit)
{
    json_t *words = json_put(view->memory, type, "words", json_array());
    id_list rules =
        excerpt_rules_of(view->source, excerpt_type(view->source, stored_id(view, type)), limit);
    for_each (id, &rules) {
        const rule *r = &view->g->rules.at[*id];
        if (rule_is_lexical(r))
            json_add(view->memory, words, json_string(view->g->symbols.at[r->body[0]].text));
    }
    return json_array_size(words);
}

static void add_details(version_view *view, json_t *type)
{
    if (json_object_update(type, report_type(view, stored_id(view, type), DETAIL_MEMBERS)))
        region_out_of_memory(view->memory);
    cut_list(type, "rules", DETAIL_ITEMS);
    cut_list(type, "used_in", DETAIL_ITEMS);
    cut_list(type, "contexts", DETAIL_ITEMS);
    cut_list(type, "examples", DETAIL_EXAMPLES);
}

static void gather_versions_and_types(region *scratch, void *context)
{
    report *r = context;
    r->oldest = store_oldest_version(r->store, scratch);
    r->newest = store_version(r->store, scratch, r->version_given);
    store_add_versions(r->store, scratch, r->newest,
                       json_put(scratch, r->data, "versions", json_array()));

    version_view *view = view_open(r->store, scratch, r->newest);
    const json_t *listing = report_types(view, NULL, LISTED_TYPES);
    json_t *types =
        json_put(scratch, r->data, "types", json_incref(json_object_get(listing, "types")));
    json_put(scratch, r->data, "type_count", json_incref(json_object_get(listing, "total")));
    size_t detailed = MIN(json_array_size(types), DETAILED_TYPES);
    for (size_t i = 0; i < detailed; i++) {
        region_progress(scratch, "describing types", i, detailed);
        add_details(view, json_array_get(types, i));
    }
    for (size_t i = 0, room = SEARCHED_WORDS; i < json_array_size(types) && room; i++)
        room -= add_words(view, json_array_get(types, i), room);
}

/* ---- Diffs, side by side, each on a connection of its own ---- */

typedef struct {
    int64_t from, to;
    gs_store *store;
    json_t *result;
} comparison;

typedef struct {
    const char *path;
    VEC(comparison) all;
} comparisons;

static void compare_versions(region *scratch, void *context)
{
    comparison *pair = context;
    version_view *from = view_open(pair->store, scratch, pair->from);
    version_view *to = view_open(pair->store, scratch, pair->to);
    pair->result = json_incref(report_diff(from, to, ID_NONE, false));
}

static void run_comparison(region *own, unsigned worker, size_t index, void *context)
{
    (void)worker;
    const comparisons *work = context;
    comparison *pair = &work->all.at[index];
    region_progress(own, "comparing versions", index, work->all.count);
    gs_monitor quiet = region_monitor(own);
    quiet.progress = NULL;
    gs_error error;
    require(own, gs_store_open(work->path, GS_OPEN_EXISTING, &pair->store, &error), &error);
    gs_store_monitor(pair->store, &quiet);
    gs_status status = store_read(pair->store, compare_versions, pair, &error);
    gs_store_close(pair->store);
    if (pair->result)
        json_owned(own, pair->result);
    require(own, status, &error);
}

static void gather_diffs(const report *r, region *memory)
{
    comparisons work = {.path = r->store->path};
    for (int64_t to = r->newest; to > MAX(r->oldest, r->newest - NEIGHBOUR_DIFFS); to--)
        vec_push(memory, &work.all, (comparison){.from = to - 1, .to = to});
    if (work.all.count > 1)
        vec_push(memory, &work.all, (comparison){.from = r->oldest, .to = r->newest});
    parallel_for(memory, 0, work.all.count, run_comparison, &work);
    json_t *diffs = json_put(memory, r->data, "diffs", json_array());
    for_each (pair, &work.all)
        json_add(memory, diffs, json_incref(pair->result));
}

/* ---- Trees ---- */

static size_t token_count(const char *text)
{
    size_t count = 1;
    for (; *text; text++)
        count += *text == ' ';
    return count;
}

/* The shortest example that has no tree yet, or NULL. */
static const char *example_to_draw(const json_t *type, const json_t *drawn)
{
    const json_t *examples = json_object_get(type, "examples");
    const char *best = NULL;
    for (size_t i = 0; i < json_array_size(examples); i++) {
        const char *text = json_string_value(json_object_get(json_array_get(examples, i), "text"));
        if (!json_object_get(drawn, text) && (!best || token_count(text) < token_count(best)))
            best = text;
    }
    return best && (token_count(best) <= TREE_TOKENS || !json_object_size(drawn)) ? best : NULL;
}

static void close_grammar(void *loaded)
{
    gs_grammar_close(loaded);
}

static void gather_trees(const report *r, region *memory)
{
    gs_grammar *loaded;
    gs_error error;
    const char *version = region_format(memory, "%lld", (long long)r->newest);
    require(memory, gs_grammar_open(r->store, version, &loaded, &error), &error);
    region_defer(memory, close_grammar, loaded);
    const json_t *types = json_object_get(r->data, "types");
    json_t *trees = json_put(memory, r->data, "trees", json_array());
    json_t *drawn = json_owned(memory, json_object());
    for (size_t i = 0; i < json_array_size(types); i++) {
        const char *text = example_to_draw(json_array_get(types, i), drawn);
        if (!text)
            continue;
        const gs_parse *parse;
        require(memory, gs_parse_text(loaded, text, strlen(text), &parse, &error), &error);
        json_put(memory, drawn, text, json_true());
        json_add(memory, trees, json_pack("{ss ss}", "text", text, "tree", parse->tree));
    }
}

static void write_report(region *scratch, void *context)
{
    report *r = context;
    gs_error error;
    const char *title = storable_name(scratch, basename(r->store->name));
    r->data = json_owned(scratch, json_pack("{ss}", "store", title));
    require(scratch, store_read(r->store, gather_versions_and_types, r, &error), &error);
    gather_diffs(r, scratch);
    gather_trees(r, scratch);
    report_page_write(scratch, r->data, r->html);
}

gs_status gs_report(gs_store *store, const char *version, const gs_sink *html, gs_error *error)
{
    report r = {.store = store, .version_given = version, .html = html};
    return region_try(store_region(store), write_report, &r, error);
}
