#include <math.h>
#include <string.h>

#include "cli/output.h"
#include "cli/phrases.h"
#include "cli/verb.h"

enum {
    FINDINGS_LISTED = 5, /* of each kind on each side */
    TRENDS_LISTED = 8,
    QUOTE_WIDTH = 90,
    SUBJECT_WIDTH = 44,
    MOST_COLUMNS = 10, /* a longer trend is drawn */
    TOKENS_PER_RATE = 10000
};

static gs_compare_options wanted;
static bool all, exit_code;

typedef struct {
    const char *key, *title;
    const char *unit; /* of a trend's rates */
    double scale;
} list_kind;

static const list_kind LISTS[] = {
    {"templates", "Templates", "% of sentences", 100},
    {"words", "Words", "per 10,000 tokens", TOKENS_PER_RATE},
    {"phrases", "Phrases", "per 10,000 tokens", TOKENS_PER_RATE},
    {"types", "Types", "per 10,000 tokens (sentences, for a kind of sentence)", TOKENS_PER_RATE},
    {"members", "Members", "% of their type", 100},
    {0}};

static const char *group_phrase(const json_t *group)
{
    return formatted("%s (%s, %s)", text_of(group, "name"),
                     counted(integer_of(group, "sentences"), "sentence"),
                     counted(integer_of(group, "tokens"), "token"));
}

static const char *size_phrase(const json_t *report, const char *key)
{
    long long total = integer_of(report, formatted("%s_count", key));
    return count_of(report, key) < total ? formatted("%lld of %lld", count_of(report, key), total)
                                         : formatted("%lld", total);
}

static void print_side(const json_t *report, const char *key, const char *side)
{
    for_items (found, report, key) {
        if (strcmp(text_of(found, "more_in"), side) != 0)
            continue;
        const json_t *quote = json_array_get(json_object_get(found, "quotes"), 0);
        print_line("  %s", text_of(found, "summary"));
        print_line("      %s  %s", place_phrase(quote), marked(quote, "text", QUOTE_WIDTH));
    }
}

static void print_findings(const json_t *report, const list_kind *kind)
{
    print_heading("%s: %s", kind->title, size_phrase(report, kind->key));
    print_side(report, kind->key, "left");
    print_side(report, kind->key, "right");
}

/* ---- Trends ---- */

static const char *subject_of(const json_t *found)
{
    if (*text_of(found, "member"))
        return formatted("%s in %s", text_of(found, "member"), type_phrase(found, "type"));
    if (*text_of(found, "type"))
        return type_phrase(found, "type");
    return formatted("%s%s%s", text_of(found, "word"), text_of(found, "phrase"),
                     text_of(found, "text"));
}

static void add_rates(table *rows, const json_t *found, double scale)
{
    for_items (rate, found, "rates") {
        double value = scale * json_number_value(rate);
        table_cell(rows, "%s",
                   json_is_null(rate) ? "-"
                                      : formatted(value && value < 10 ? "%.1f" : "%.0f", value));
    }
}

static void add_drawing(table *rows, const json_t *report, const json_t *found, double scale)
{
    static const char *const BARS[] = {"·", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    const double highest_bar = 8;
    double peak = 0;
    const json_t *peak_group = NULL;
    for_items (rate, found, "rates")
        if (json_number_value(rate) > peak) {
            peak = json_number_value(rate);
            peak_group = json_array_get(json_object_get(report, "groups"), rate_place);
        }
    const char *drawing = "";
    for_items (rate, found, "rates")
        drawing =
            formatted("%s%s", drawing,
                      BARS[peak ? (int)ceil(highest_bar * (json_number_value(rate) / peak)) : 0]);
    table_cell(rows, "%.0f in %s", scale * peak, text_of(peak_group, "name"));
    table_cell(rows, "%s", drawing);
}

static void print_trend(const json_t *report, const list_kind *kind)
{
    const json_t *groups = json_object_get(report, "groups");
    size_t count = json_array_size(groups);
    const char *headings[MOST_COLUMNS + 1] = {"<"};
    if (count > MOST_COLUMNS) {
        headings[2] = formatted("<%s to %s", text_of(json_array_get(groups, 0), "name"),
                                text_of(json_array_get(groups, count - 1), "name"));
        headings[1] = "<highest";
    }
    for (size_t i = 0; count <= MOST_COLUMNS && i < count; i++)
        headings[i + 1] = formatted(">%s", text_of(json_array_get(groups, i), "name"));
    print_heading("%s: %s, %s", kind->title, size_phrase(report, kind->key), kind->unit);
    table *rows = table_new(2, count > MOST_COLUMNS ? 3 : count + 1, headings);
    for_items (found, report, kind->key) {
        table_cell(rows, "%s", clipped(subject_of(found), SUBJECT_WIDTH));
        if (count > MOST_COLUMNS)
            add_drawing(rows, report, found, kind->scale);
        else
            add_rates(rows, found, kind->scale);
    }
    table_print(rows);
}

static void lay_out(const json_t *report)
{
    long long total = integer_of(report, "count"), listed = 0;
    const char *verdict = total ? counted(total, "finding") : "no difference beyond chance";
    if (json_object_get(report, "left"))
        print_heading("%s against %s: %s", group_phrase(json_object_get(report, "left")),
                      group_phrase(json_object_get(report, "right")), verdict);
    else
        print_heading("%lld values of %s: %s", count_of(report, "groups"), text_of(report, "over"),
                      verdict);
    long long unparsed = integer_of(json_object_get(report, "left"), "unparsed") +
                         integer_of(json_object_get(report, "right"), "unparsed");
    if (unparsed)
        print_line("  %s outside the language; types and members that those could account for are "
                   "left out.",
                   counted(unparsed, "sentence"));
    for (const list_kind *kind = LISTS; kind->key; kind++) {
        if (count_of(report, kind->key))
            (wanted.over ? print_trend : print_findings)(report, kind);
        listed += count_of(report, kind->key);
    }
    if (listed < total)
        print_heading("These are the largest differences that do not repeat each other; --all "
                      "lists the rest.");
}

/* NULL unless the argument is @FILE. */
static const gs_input *text_of_argument(const invocation *call, const char *argument,
                                        const char **path, gs_input *input)
{
    if (!argument || argument[0] != '@')
        return NULL;
    *path = argument + 1;
    *input = call->input;
    input->paths = path;
    input->path_count = 1;
    return input;
}

static int run(const invocation *call)
{
    static const char *paths[2];
    static gs_input inputs[2];
    wanted.version = call->at;
    wanted.left = call->arguments[0];
    wanted.right = wanted.left ? call->arguments[1] : NULL;
    wanted.left_text = text_of_argument(call, wanted.left, &paths[0], &inputs[0]);
    wanted.right_text = text_of_argument(call, wanted.right, &paths[1], &inputs[1]);
    if (all)
        wanted.limit = 0;
    else if (!wanted.limit && !call->json)
        wanted.limit = wanted.over ? TRENDS_LISTED : FINDINGS_LISTED;
    require(gs_compare(call->store, &wanted, report_sink(call, lay_out), call->error));
    return exit_code && integer_of(last_report(), "count") ? EXIT_NO : 0;
}

const verb compare_verb = {
    .name = "compare",
    .arguments = "STORE [SET [SET]]",
    .most = 2,
    .summary = "show what is more frequent in one set than in another",
    .details =
        "A SET is a batch (genesis, 12), a run of them (genesis..malachi), metadata "
        "(speaker=Darcy, source=app.log) or dates (date=2027-01..2027-03); a comma joins "
        "conditions. 'rest' is all but the other set, and @FILE is text that is read with the "
        "input options and not learned. Only --over can do with fewer than two.",
    .examples = "  gramstore compare bible.db genesis..malachi matthew..revelation\n"
                "  gramstore compare app.db @today.log rest --exit-code\n"
                "  gramstore compare bible.db matthew..john --over batch",
    .shared = TAKES_AT | TAKES_JSON | TAKES_INPUT,
    .options =
        (const option[]){
            {"over", "KEY",
             "A table of rates by batch, source, hour, date, month, year or a key of the metadata",
             .text = &wanted.over},
            {"limit", "N", "List at most N findings of each kind for each set", 'n',
             .size = &wanted.limit},
            {"all", NULL, "List all findings, as --json does", .flag = &all},
            {"exit-code", NULL, "Exit with status 1 if there is a finding", .flag = &exit_code},
            {0}},
    .run = run,
};
