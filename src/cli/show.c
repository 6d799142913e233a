#include "cli/output.h"
#include "cli/verb.h"

static size_t limit;
static bool all;

static int run(const invocation *call)
{
    require(gs_show(call->store, call->at, call->arguments[0], all ? SIZE_MAX : limit,
                    report_sink(call, print_json_line), call->error));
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
