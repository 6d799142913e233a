#include "cli/output.h"
#include "cli/verb.h"

static int run(const invocation *call)
{
    require(gs_check(call->store, call->at, report_sink(call, print_json_line), call->error));
    return json_array_size(json_object_get(last_report(), "problems")) ? EXIT_NO : 0;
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
