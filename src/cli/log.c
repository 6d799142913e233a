#include <string.h>

#include "cli/output.h"
#include "cli/phrases.h"
#include "cli/verb.h"

/* What a version was for: the user's message, or else the action if it was not to learn. */
static const char *note_of(const json_t *version)
{
    const char *action = text_of(version, "action"), *message = text_of(version, "message");
    if (strcmp(action, "learn") == 0)
        return message;
    return formatted("%s (%s)%s%s", action, text_of(version, "method"), *message ? ": " : "",
                     message);
}

static void add_version(table *rows, const json_t *version)
{
    const char *date = text_of(version, "date");
    table_cell(rows, "%lld", integer_of(version, "version"));
    table_cell(rows, "%s", text_of(version, "tag"));
    table_cell(rows, "%.10s", *date ? date : text_of(version, "created_at"));
    table_cell(rows, "%lld", integer_of(version, "sentences"));
    table_cell(rows, "%lld", integer_of(version, "types"));
    table_cell(rows, "%lld", integer_of(version, "rules"));
    table_cell(rows, "%.0f", real_of(version, "grammar_bits") + real_of(version, "data_bits"));
    table_cell(rows, "%lld", integer_of(version, "batch_sentences"));
    table_cell(rows, "%lld", integer_of(version, "unknown_words"));
    table_cell(rows, "%s", percent_of(version, "unparsed_share"));
    table_cell(rows, "%s", decimal_of(version, "bits_per_token", 2));
    long long measured = integer_of(version, "measured_sentences");
    table_cell(rows, "%s",
               !measured                                           ? "-"
               : measured < integer_of(version, "batch_sentences") ? formatted("%lld", measured)
                                                                   : "all");
    table_cell(rows, "%s", note_of(version));
}

static void lay_out(const json_t *report)
{
    table *rows = TABLE(0, ">version", "<tag", "<date", ">sentences", ">types", ">rules", ">bits",
                        ">batch", ">new words", ">unparsed", ">bits/token", ">sampled", "<");
    for_items (version, report, "versions")
        add_version(rows, version);
    table_print(rows);
}

static int run(const invocation *call)
{
    require(gs_log(call->store, call->at, report_sink(call, lay_out), call->error));
    return 0;
}

const verb log_verb = {
    .name = "log",
    .arguments = "STORE",
    .summary = "list the versions, and how new each batch was",
    .examples = "  gramstore log bible.db\n"
                "  gramstore log bible.db --json",
    .shared = TAKES_AT | TAKES_JSON,
    .run = run,
};
