#include "cli/output.h"
#include "cli/phrases.h"
#include "cli/verb.h"

static void lay_out(const json_t *report)
{
    if (!count_of(report, "problems")) {
        print_line("ok: %s", joined(json_object_get(report, "passed"), NULL, ", "));
        return;
    }
    print_heading("The store is damaged: %s", counted(count_of(report, "problems"), "problem"));
    table *rows = TABLE(2, "<", "<");
    for_items (problem, report, "problems") {
        table_cell(rows, "%s", text_of(problem, "check"));
        table_cell(rows, "%s", text_of(problem, "message"));
    }
    table_print(rows);
    print_line("Restore it from a backup, or learn its sources again into a new store.");
}

static int run(const invocation *call)
{
    require(gs_check(call->store, call->at, report_sink(call, lay_out), call->error));
    return count_of(last_report(), "problems") ? EXIT_NO : 0;
}

const verb check_verb = {
    .name = "check",
    .arguments = "STORE",
    .summary = "verify the file, and recount what it holds",
    .details = "Exit status is 1 if there is damage.",
    .examples = "  gramstore check bible.db\n"
                "  gramstore check bible.db --at genesis --json",
    .shared = TAKES_AT | TAKES_JSON,
    .run = run,
};
