#include "cli/output.h"
#include "cli/phrases.h"
#include "cli/verb.h"

static gs_types_options wanted;
static bool all;

enum { MEMBERS_WIDTH = 80 };

static const char *members_of(const json_t *type)
{
    const char *text = "";
    for_items (member, type, "members") {
        const char *next = text_of(member, "expression");
        text = formatted("%s%s%s", text, *text ? " | " : "", *next ? next : "(empty)");
    }
    return text;
}

static void lay_out(const json_t *report)
{
    long long total = integer_of(report, "total"), listed = count_of(report, "types");
    if (!total) {
        print_line("No type of version %lld has %s.", integer_of(report, "version"),
                   wanted.word ? formatted("'%s' as a member", text_of(report, "word")) : "rules");
        return;
    }
    table *rows = TABLE(0, "<type", ">uses", ">rules", "<", "<commonest members");
    long long sampled = 0;
    for_items (type, report, "types") {
        sampled += json_is_true(json_object_get(type, "estimated"));
        table_cell(rows, "%s", type_heading(type, "type"));
        table_cell(rows, "%lld", integer_of(type, "frequency"));
        table_cell(rows, "%lld", integer_of(type, "rule_count"));
        table_cell(rows, "%s", traits_phrase(type));
        table_cell(rows, "%s", clipped(members_of(type), MEMBERS_WIDTH));
    }
    table_print(rows);
    if (sampled)
        print_line("The members of %s come from a sample of the corpus.", counted(sampled, "type"));
    if (listed < total)
        print_line("… and %lld more; --all lists them", total - listed);
}

static int run(const invocation *call)
{
    wanted.version = call->at;
    if (all)
        wanted.limit = SIZE_MAX;
    require(gs_types(call->store, &wanted, report_sink(call, lay_out), call->error));
    return 0;
}

const verb types_verb = {
    .name = "types",
    .arguments = "STORE",
    .summary = "list the types, most useful first, with their members",
    .examples = "  gramstore types bible.db\n"
                "  gramstore types bible.db --word Moses --at exodus",
    .shared = TAKES_AT | TAKES_JSON,
    .options = (const option[]){{"word", "WORD", "Only the types that have this member",
                                 .text = &wanted.word},
                                {"limit", "N", "List at most N types", 'n', .size = &wanted.limit},
                                {"all", NULL, "List all types", .flag = &all},
                                {0}},
    .run = run,
};
