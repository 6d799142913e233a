/* gs_report: gathers the other reports into the data of one page. Each is a read of its own, so
 * that a long report never holds up a writer; they agree because they name one version. */
#include <string.h>

#include "base/vec.h"
#include "formats/report/page.h"
#include "store/handle.h"

/* Together these keep the page to a few megabytes, whatever the store's size. */
enum {
    LISTED_TYPES = 3000,  /* with their commonest members */
    DETAILED_TYPES = 200, /* with rules, contexts, examples and history too */
    DETAIL_ITEMS = 12,    /* of each kind */
    SHOWN_EXAMPLES = 5,
    DIFFS = 100,     /* between neighbours, from the newest back */
    TREE_TOKENS = 30 /* a longer sentence makes a drawing too wide to read */
};

typedef struct {
    gs_store *store;
    const char *version;
    const gs_sink *html;
    region *memory;
    gs_sink answers; /* keeps what a report yields in `answer` */
    json_t *answer;
    gs_error failure;
} report;

static bool keep_answer(void *context, const char *bytes, size_t size)
{
    report *job = context;
    job->answer = json_loadb(bytes, size, JSON_ALLOW_NUL, NULL);
    return true;
}

static void require(const report *job, gs_status status)
{
    if (status != GS_OK)
        region_fail(job->memory, status, "%s", job->failure.message);
}

/* What the call that returned `status` yielded. The region owns it. */
static json_t *answer_of(report *job, gs_status status)
{
    require(job, status);
    return json_owned(job->memory, job->answer);
}

static const char *number_of(const report *job, const json_t *version)
{
    return region_format(job->memory, "%lld",
                         json_integer_value(json_object_get(version, "version")));
}

static void cut_list(json_t *list, size_t length)
{
    while (json_array_size(list) > length)
        json_array_remove(list, json_array_size(list) - 1);
}

static void add_details(report *job, json_t *type)
{
    const char *id = json_string_value(json_object_get(type, "type"));
    json_t *details = answer_of(
        job, gs_show(job->store, job->version, id, DETAIL_ITEMS, &job->answers, &job->failure));
    cut_list(json_object_get(details, "examples"), SHOWN_EXAMPLES);
    json_object_del(details, "members");
    if (json_object_update(type, details))
        region_out_of_memory(job->memory);
}

static void gather_types(report *job, json_t *data)
{
    const gs_types_options wanted = {.version = job->version, .limit = LISTED_TYPES};
    json_t *listing = answer_of(job, gs_types(job->store, &wanted, &job->answers, &job->failure));
    json_t *types =
        json_put(job->memory, data, "types", json_incref(json_object_get(listing, "types")));
    json_put(job->memory, data, "type_count", json_incref(json_object_get(listing, "total")));
    size_t detailed = MIN(json_array_size(types), DETAILED_TYPES);
    for (size_t i = 0; i < detailed; i++) {
        region_progress(job->memory, "describing types", i, detailed);
        add_details(job, json_array_get(types, i));
    }
}

static void add_diff(report *job, json_t *diffs, const json_t *from, const json_t *to)
{
    const gs_diff_options wanted = {.from = number_of(job, from), .to = number_of(job, to)};
    json_t *diff = answer_of(job, gs_diff(job->store, &wanted, &job->answers, &job->failure));
    json_add(job->memory, diffs, json_incref(diff));
}

static void gather_diffs(report *job, json_t *data, const json_t *versions)
{
    json_t *diffs = json_put(job->memory, data, "diffs", json_array());
    size_t last = json_array_size(versions) - 1, count = MIN(last, DIFFS);
    for (size_t i = 0; i < count; i++) {
        region_progress(job->memory, "comparing versions", i, count);
        add_diff(job, diffs, json_array_get(versions, last - i - 1),
                 json_array_get(versions, last - i));
    }
    if (last > 1)
        add_diff(job, diffs, json_array_get(versions, 0), json_array_get(versions, last));
}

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

static void gather_trees(report *job, json_t *data)
{
    gs_grammar *loaded;
    require(job, gs_grammar_open(job->store, job->version, &loaded, &job->failure));
    region_defer(job->memory, close_grammar, loaded);
    const json_t *types = json_object_get(data, "types");
    json_t *trees = json_put(job->memory, data, "trees", json_array());
    json_t *drawn = json_owned(job->memory, json_object());
    for (size_t i = 0; i < json_array_size(types); i++) {
        const char *text = example_to_draw(json_array_get(types, i), drawn);
        if (!text)
            continue;
        const gs_parse *parse;
        require(job, gs_parse_text(loaded, text, strlen(text), &parse, &job->failure));
        json_put(job->memory, drawn, text, json_true());
        json_add(job->memory, trees, json_pack("{ss ss}", "text", text, "tree", parse->tree));
    }
}

/* The file's name without its folder; a page may be passed on. */
static json_t *store_title(const gs_store *store)
{
    json_t *title = json_string(basename(store->name));
    return title ? title : json_string("A store"); /* the name is not UTF-8 */
}

static void write_report(region *scratch, void *context)
{
    report *job = context;
    job->memory = scratch;
    job->answers = (gs_sink){keep_answer, job};
    json_t *data = answer_of(job, gs_log(job->store, job->version, &job->answers, &job->failure));
    const json_t *versions = json_object_get(data, "versions");
    if (!json_array_size(versions))
        region_fail(scratch, GS_NOT_FOUND, "%s has no version to report on", job->store->name);
    job->version = number_of(job, json_array_get(versions, json_array_size(versions) - 1));

    json_put(scratch, data, "store", store_title(job->store));
    gather_types(job, data);
    gather_diffs(job, data, versions);
    gather_trees(job, data);
    report_page_write(scratch, data, job->html);
}

gs_status gs_report(gs_store *store, const char *version, const gs_sink *html, gs_error *error)
{
    report job = {.store = store, .version = version, .html = html};
    return region_try(store->memory, write_report, &job, error);
}
