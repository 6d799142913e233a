#include "cli/summary.h"

static bool only;

static int run(const invocation *call)
{
    require(gs_revert(call->store, call->arguments[0], only, &call->label, call->error));
    print_newest_version(call);
    return 0;
}

const verb revert_verb = {
    .name = "revert",
    .arguments = "STORE VERSION",
    .fewest = 1,
    .most = 1,
    .summary = "commit an earlier version's grammar and corpus again",
    .details = "Makes a new version; the history stays.",
    .examples = "  gramstore revert bible.db genesis\n"
                "  gramstore revert chat.db 7 --only --message \"the export was garbled\"",
    .shared = TAKES_LABEL,
    .options = (const option[]){{"only", NULL,
                                 "Take out just that version's batch, and keep the later ones",
                                 .flag = &only},
                                {0}},
    .run = run,
};
