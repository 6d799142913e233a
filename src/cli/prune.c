#include "cli/verb.h"

static const char *before;

static int run(const invocation *call)
{
    if (!before)
        fail(
            "say how much history to drop: --before VERSION keeps that version and the later ones");
    require(gs_prune(call->store, before, call->error));
    return 0;
}

const verb prune_verb = {
    .name = "prune",
    .arguments = "STORE",
    .summary = "drop old history, and return the space",
    .details = "The versions that remain read back unchanged. What is dropped is gone for good.",
    .examples = "  gramstore prune bible.db --before exodus",
    .options =
        (const option[]){
            {"before", "VERSION", "Drop the versions before this one", .text = &before}, {0}},
    .run = run,
};
