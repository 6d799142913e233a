#include <string.h>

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

/* A store too damaged to open is a finding. A file that is no store at all is an error. */
static int run_unopened(const invocation *call)
{
    if (call->error->status != GS_STORE || !strstr(call->error->message, "the store is damaged ("))
        require(call->error->status);
    json_t *report =
        allocated(json_pack("{s[] s[{ss ss}]}", "passed", "problems", "check", "file", "message",
                            "the file is cut short, or its first pages are unreadable"));
    (call->json ? print_json_line : lay_out)(report);
    json_decref(report);
    return EXIT_NO;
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
    .run_unopened = run_unopened,
};
