#include "cli/verb.h"

static int run(const invocation *call)
{
    require(gs_name(call->store, call->arguments[0], call->arguments[1], call->error));
    return 0;
}

const verb name_verb = {
    .name = "name",
    .arguments = "STORE TYPE NAME",
    .fewest = 2,
    .most = 2,
    .summary = "give a type a name",
    .details = "Makes no version. The name follows the type from then on, and stands for its id in "
               "every command. An empty NAME removes it.",
    .examples = "  gramstore name bible.db T12 person\n"
                "  gramstore name bible.db person ''",
    .run = run,
};
