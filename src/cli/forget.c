#include "cli/output.h"
#include "cli/phrases.h"
#include "cli/summary.h"

enum { EXAMPLE_WIDTH = 100 };

static gs_forget_options options;

static void print_examples(const json_t *report)
{
    for_items (example, report, "examples")
        print_line("  %s:%lld: %s", text_of(example, "source"), integer_of(example, "line"),
                   clipped(text_of(example, "text"), EXAMPLE_WIDTH));
    long long shown = count_of(report, "examples");
    if (shown && shown < integer_of(report, "arrivals"))
        print_line("  and %lld more", integer_of(report, "arrivals") - shown);
}

static void lay_out(const json_t *report)
{
    const char *sentences = counted(integer_of(report, "arrivals"), "sentence");
    if (options.erase)
        print_line("%s from every version: %s, %s, %s, %s",
                   options.dry_run ? "would erase" : "erased", sentences,
                   counted(integer_of(report, "imported_rules"), "imported rule"),
                   counted(integer_of(report, "corrections"), "correction"),
                   counted(integer_of(report, "labels"), "label"));
    else if (integer_of(report, "arrivals"))
        print_line("%s %s", options.dry_run ? "would take out" : "took out", sentences);
    else
        print_line("the corpus has no such sentence; nothing changed");
    print_examples(report);
    if (count_of(report, "still_in"))
        print_line("the text %s still in %s", options.dry_run ? "would be" : "is",
                   joined(json_object_get(report, "still_in"), NULL, ", "));
    if (json_is_object(json_object_get(report, "version")))
        print_version_summary(json_object_get(report, "version"));
}

static int run(const invocation *call)
{
    options.set = call->arguments[0];
    options.label = call->label;
    require(gs_forget(call->store, &options, report_sink(call, lay_out), call->error));
    return 0;
}

const verb forget_verb = {
    .name = "forget",
    .arguments = "STORE [SET]",
    .most = 1,
    .summary = "take sentences out, or erase them from the whole history",
    .details = "Makes a version without the sentences of the SET: a batch, FIRST..LAST, KEY=VALUE "
               "or date=FROM..TO. Earlier versions keep them, unless they are erased.",
    .examples = "  gramstore forget chat.db source=garbled.csv\n"
                "  gramstore forget chat.db --matching \"Ann Lee\" --erase --dry-run",
    .shared = TAKES_LABEL | TAKES_JSON,
    .options =
        (const option[]){
            {"matching", "TEXT", "Only the sentences that hold exactly this text",
             .text = &options.matching},
            {"erase", NULL, "Remove them from every version and from the file's bytes, for good",
             .flag = &options.erase},
            {"dry-run", NULL, "Say what would go, and change nothing", .flag = &options.dry_run},
            {0}},
    .run = run,
};
