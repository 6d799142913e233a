#include "cli/sinks.h"
#include "cli/verb.h"

static gs_export_options wanted;
static unsigned min_frequency;

static int run(const invocation *call)
{
    wanted.version = call->at;
    wanted.min_frequency = min_frequency;
    require(gs_export(call->store, &wanted, document_sink(call), call->error));
    document_finish(call);
    return 0;
}

const verb export_verb = {
    .name = "export",
    .arguments = "STORE",
    .summary = "write the grammar in another tool's notation",
    .examples = "  gramstore export bible.db --to pcfg > bible.pcfg\n"
                "  gramstore export chat.db --to dot --type T12 | dot -Tsvg > T12.svg",
    .shared = TAKES_OUTPUT | TAKES_AT,
    .options =
        (const option[]){
            {"to", "FORMAT",
             "pcfg (default), cfg, lark, antlr, gbnf, jsgf, ebnf, dot, json, csv, classes, rasa, "
             "bio (these two mark the corpus), regex or grok (these two give the templates)",
             .text = &wanted.format},
            {"type", "TYPE", "Only this type and what it derives", .text = &wanted.type},
            {"min-frequency", "N", "Leave out rules that are used less than N times",
             .zero_allowed = true, .small = &min_frequency},
            {0}},
    .run = run,
};
