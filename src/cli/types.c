#include "cli/output.h"
#include "cli/verb.h"

static gs_types_options wanted;
static bool all;

static int run(const invocation *call)
{
    wanted.version = call->at;
    if (all)
        wanted.limit = SIZE_MAX;
    require(gs_types(call->store, &wanted, report_sink(call, print_json_line), call->error));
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
