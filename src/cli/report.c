#include "cli/sinks.h"
#include "cli/verb.h"

static int run(const invocation *call)
{
    require(gs_report(call->store, call->at, document_sink(call), call->error));
    document_finish(call);
    return 0;
}

const verb report_verb = {
    .name = "report",
    .arguments = "STORE",
    .summary = "write one self-contained HTML page",
    .details = "The page shows what is in the store, what each batch brought, what differs between "
               "two batches, and each word's class. It needs no network.",
    .examples = "  gramstore report bible.db -o bible.html\n"
                "  gramstore report bible.db --at exodus > exodus.html",
    .shared = TAKES_OUTPUT | TAKES_AT,
    .run = run,
};
