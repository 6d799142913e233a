#include <string.h>

#include "cli/output.h"
#include "cli/phrases.h"
#include "cli/verb.h"

enum { TEXT_WIDTH = 120 };

static size_t limit;
static bool all;

static size_t width(void)
{
    return all ? SIZE_MAX : TEXT_WIDTH;
}

static void print_counted(const json_t *report, const char *title, const char *key,
                          const char *text_key, const char *estimate_key)
{
    if (!count_of(report, key))
        return;
    bool estimated = json_is_true(json_object_get(report, estimate_key));
    print_heading("%s%s", title, estimated ? " (estimated from a sample)" : "");
    table *rows = TABLE(2, ">", "<");
    for_items (item, report, key) {
        table_cell(rows, "%lld", integer_of(item, "frequency"));
        table_cell(rows, "%s",
                   *text_of(item, text_key) ? clipped(text_of(item, text_key), width())
                                            : "(empty)");
    }
    table_print(rows);
}

static void print_rules(const json_t *report, const char *title, const char *key)
{
    if (!count_of(report, key))
        return;
    print_heading("%s", title);
    table *rows = TABLE(2, ">", ">", "<");
    for_items (rule, report, key) {
        table_cell(rows, "%lld", integer_of(rule, "frequency"));
        table_cell(rows, "%s", percent_of(rule, "probability"));
        table_cell(rows, "%s", clipped(rule_line(rule), width()));
    }
    table_print(rows);
}

static void print_roles(const json_t *report, const char *text_key)
{
    const char *key = formatted("emile_%ss", text_key);
    if (!count_of(report, key))
        return;
    print_heading("EMILE's %ss: %lld", text_key, integer_of(report, formatted("%s_count", key)));
    table *rows = TABLE(2, "<", "<");
    for_items (item, report, key) {
        table_cell(rows, "%s", text_of(item, "role"));
        table_cell(rows, "%s", text_of(item, text_key));
    }
    table_print(rows);
}

static void print_examples(const json_t *report)
{
    if (count_of(report, "examples"))
        print_heading("Examples; `find '{%s}'` lists every use", text_of(report, "type"));
    for_items (example, report, "examples")
        print_line("  %s:%lld  %s", text_of(example, "source"), integer_of(example, "line"),
                   marked(example, "text", width()));
}

static const char *event_phrase(const json_t *event, const char *own)
{
    const char *type = text_of(event, "type"), *source = text_of(event, "source");
    const char *operation = text_of(event, "operator");
    bool is_result = strcmp(type, own) == 0;
    if (strcmp(operation, "merge") == 0)
        return is_result ? formatted("took in %s", source) : formatted("merged into %s", type);
    if (strcmp(operation, "split") == 0)
        return is_result ? formatted("split from %s", source) : formatted("gave off %s", type);
    return "created";
}

static void print_past(const json_t *report)
{
    if (count_of(report, "history"))
        print_heading("History");
    table *rows = TABLE(2, ">", "<", ">", ">");
    for_items (state, report, "history") {
        table_cell(rows, "version %lld", integer_of(state, "version"));
        table_cell(rows, "%s", text_of(state, "tag"));
        table_cell(rows, "%s", counted(integer_of(state, "frequency"), "use"));
        table_cell(rows, "%s", counted(integer_of(state, "rules"), "rule"));
    }
    table_print(rows);
    if (count_of(report, "lineage"))
        print_heading("Lineage");
    for_items (event, report, "lineage")
        print_line("  version %lld  %s", integer_of(event, "version"),
                   event_phrase(event, text_of(report, "type")));
}

static void lay_out(const json_t *report)
{
    bool is_open = json_is_true(json_object_get(report, "open"));
    const char *traits = traits_phrase(report);
    print_heading("%s%s%s", type_phrase(report, "type"), *traits ? ": " : "", traits);
    if (integer_of(report, "rule_count"))
        print_line("  %s and %s in version %lld; first seen in version %lld",
                   counted(integer_of(report, "frequency"), "use"),
                   counted(integer_of(report, "rule_count"), "rule"), integer_of(report, "version"),
                   integer_of(report, "first_version"));
    else
        print_line("  not in version %lld; first seen in version %lld; --at shows another",
                   integer_of(report, "version"), integer_of(report, "first_version"));
    print_counted(report, is_open ? "Commonest members; it takes new ones" : "Members", "members",
                  "expression", "estimated");
    if (!is_open)
        print_rules(report, "Rules", "rules");
    print_rules(report, "Used in", "used_in");
    print_counted(report, "Contexts", "contexts", "context", "contexts_estimated");
    print_roles(report, "expression");
    print_roles(report, "context");
    print_examples(report);
    print_past(report);
}

static int run(const invocation *call)
{
    require(gs_show(call->store, call->at, call->arguments[0], all ? SIZE_MAX : limit,
                    report_sink(call, lay_out), call->error));
    return 0;
}

const verb show_verb = {
    .name = "show",
    .arguments = "STORE TYPE",
    .fewest = 1,
    .most = 1,
    .summary = "show a type: rules, members, contexts, examples, history",
    .details = "TYPE is an id, such as T12, or a name.",
    .examples = "  gramstore show bible.db T12\n"
                "  gramstore show bible.db person --all --json",
    .shared = TAKES_AT | TAKES_JSON,
    .options =
        (const option[]){{"limit", "N", "List at most N items of each kind", 'n', .size = &limit},
                         {"all", NULL, "List all items of each kind", .flag = &all},
                         {0}},
    .run = run,
};
