#include "cli/output.h"
#include "cli/verb.h"

static int run(const invocation *call)
{
    require(gs_log(call->store, call->at, report_sink(call, print_json_line), call->error));
    return 0;
}

const verb log_verb = {
    .name = "log",
    .arguments = "STORE",
    .summary = "list the versions, and how new each batch was",
    .examples = "  gramstore log bible.db\n"
                "  gramstore log bible.db --json",
    .shared = TAKES_AT | TAKES_JSON,
    .run = run,
};
