#include "cli/output.h"
#include "cli/verb.h"

static gs_diff_options wanted;
static bool exit_code;

static int run(const invocation *call)
{
    if (call->at && call->argument_count == 2)
        fail("--at stands for the second version; give only one of them");
    wanted.from = call->arguments[0];
    wanted.to = call->argument_count == 2 ? call->arguments[1] : call->at;
    require(gs_diff(call->store, &wanted, report_sink(call, print_json_line), call->error));
    return exit_code && json_is_true(json_object_get(last_report(), "changed")) ? EXIT_NO : 0;
}

const verb diff_verb = {
    .name = "diff",
    .arguments = "STORE [A [B]]",
    .most = 2,
    .summary = "show what changed between two versions",
    .details = "A and B are numbers or tags. B is the newest by default, and A the one before B.",
    .examples = "  gramstore diff bible.db\n"
                "  gramstore diff bible.db genesis exodus --type person",
    .shared = TAKES_AT | TAKES_JSON,
    .options =
        (const option[]){
            {"type", "TYPE", "Only what concerns this type", .text = &wanted.type},
            {"full", NULL, "List every change, down to each rule", .flag = &wanted.full},
            {"exit-code", NULL, "Exit with status 1 if the versions differ", .flag = &exit_code},
            {0}},
    .run = run,
};
