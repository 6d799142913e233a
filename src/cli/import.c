#include "cli/summary.h"

static const char *format;

static int run(const invocation *call)
{
    require(gs_import(call->store, &call->input, format, &call->label, call->error));
    print_newest_version(call);
    return 0;
}

const verb import_verb = {
    .name = "import",
    .arguments = "STORE FILE",
    .fewest = 1,
    .most = 1,
    .summary = "commit a written grammar as a version, to learn on from",
    .details = "Creates the store if needed. With - for FILE, reads standard input.",
    .examples = "  gramstore import chat.db prior.cfg --tag prior\n"
                "  gramstore export old.db --to json | gramstore import new.db - --from json",
    .shared = TAKES_LABEL | TAKES_TOKENS,
    .options = (const option[]){{"from", "FORMAT", "pcfg, cfg or json (default: by file extension)",
                                 .text = &format},
                                {0}},
    .mode = GS_OPEN_OR_CREATE,
    .run = run,
};
