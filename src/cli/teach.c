#include <string.h>

#include "cli/corrections.h"
#include "cli/output.h"
#include "cli/run.h"
#include "cli/sinks.h"
#include "cli/summary.h"

enum { MOVES_SHOWN = 20 };

static const char *examples, *format, *into;
static gs_teach_options wanted;
static gs_suggest_options suggested;

static const struct {
    const char *name, *arguments;
    gs_teach_action action;
    size_t types; /* among its arguments; texts follow them, unless there are two */
} ACTIONS[] = {
    {"put", "TYPE EXPRESSION...", GS_PUT, 1},     {"remove", "TYPE EXPRESSION...", GS_REMOVE, 1},
    {"split", "TYPE EXPRESSION...", GS_SPLIT, 1}, {"merge", "TYPE TYPE", GS_MERGE, 2},
    {"reject", "SENTENCE...", GS_REJECT, 0},      {"undo", "N...", GS_UNDO, 0},
};

static const char *type_or_none(const json_t *move, const char *key)
{
    return *text_of(move, key) ? text_of(move, key) : "-";
}

static void print_moves(const json_t *moves, bool followed)
{
    table *rows = NULL;
    long long count = 0;
    for (size_t i = 0; i < json_array_size(moves); i++) {
        const json_t *move = json_array_get(moves, i);
        if (json_is_true(json_object_get(move, "followed")) != followed || count++ >= MOVES_SHOWN)
            continue;
        if (!rows) {
            print_heading("%s", followed ? "Used like them, and moved too" : "Moved");
            rows = TABLE(2, ">uses", "<from", "<to", "<expression");
        }
        table_cell(rows, "%lld", integer_of(move, "uses"));
        table_cell(rows, "%s", type_or_none(move, "from"));
        table_cell(rows, "%s", type_or_none(move, "to"));
        table_cell(rows, "%s", text_of(move, "expression"));
    }
    if (rows)
        table_print(rows);
    if (count > MOVES_SHOWN)
        print_line("  and %lld more; --json lists all", count - MOVES_SHOWN);
}

static void lay_out(const json_t *report)
{
    const json_t *narrowed = json_object_get(report, "narrowed");
    if (integer_of(report, "version"))
        print_version_summary(report);
    else
        print_line("nothing new to teach; no version was made");
    print_corrections(report);
    if (integer_of(report, "already_taught"))
        print_line("  %lld already taught", integer_of(report, "already_taught"));
    if (json_array_size(narrowed))
        print_line("  narrowed %s", joined(narrowed, NULL, ", "));
    print_moves(json_object_get(report, "moved"), false);
    print_moves(json_object_get(report, "moved"), true);
}

static void run_examples(const invocation *call)
{
    gs_input input = call->input;
    input.paths = &examples;
    input.path_count = 1;
    input.format = format;
    require(
        gs_teach_examples(call->store, &input, &wanted, report_sink(call, lay_out), call->error));
    const json_t *left_out = json_object_get(last_report(), "left_out");
    for (size_t i = 0; i < json_array_size(left_out); i++)
        print_notice(
            formatted("%s, and was left out", json_string_value(json_array_get(left_out, i))));
}

static void run_correction(const invocation *call)
{
    const char *const *given = call->arguments + 1;
    size_t count = call->argument_count - 1;
    for (size_t i = 0; i < sizeof ACTIONS / sizeof *ACTIONS; i++) {
        size_t types = ACTIONS[i].types;
        if (strcmp(call->arguments[0], ACTIONS[i].name) != 0)
            continue;
        if (types == 2 ? count != 2 : count <= types)
            fail("usage: gramstore teach STORE %s %s", ACTIONS[i].name, ACTIONS[i].arguments);
        if (into && ACTIONS[i].action != GS_SPLIT)
            fail("--into goes with split only");
        gs_correction asked = {ACTIONS[i].action, types ? given[0] : NULL,
                               types == 2 ? given[1] : into, given + types, count - types};
        require(gs_teach(call->store, &asked, &wanted, report_sink(call, lay_out), call->error));
        return;
    }
    fail("there is no correction '%s'; use put, remove, split, merge, reject, undo or suggest",
         call->arguments[0]);
}

static int run(const invocation *call)
{
    wanted.label = call->label;
    if (!examples == !call->argument_count)
        fail("give either a correction or --examples FILE; see 'gramstore teach --help'");
    if (examples) {
        run_examples(call);
    } else if (strcmp(call->arguments[0], "suggest") != 0) {
        run_correction(call);
    } else {
        if (call->argument_count > 1)
            fail("unexpected argument '%s'; -n says how many to suggest", call->arguments[1]);
        suggested.json = call->json;
        require(gs_suggest(call->store, &suggested,
                           call->json ? report_sink(call, NULL) : document_sink(call),
                           call->error));
        if (!call->json)
            document_finish(call);
    }
    return 0;
}

const verb teach_verb = {
    .name = "teach",
    .arguments = "STORE [CORRECTION...]",
    .most = SIZE_MAX,
    .summary = "correct the types, or name slots by example",
    .details = "A correction is one of: put, remove or split TYPE EXPRESSION...; merge TYPE TYPE; "
               "reject SENTENCE...; undo N.... It makes a version, and holds through all later "
               "learning. `suggest` writes what is most worth marking, to edit and give to "
               "--examples.",
    .examples = "  gramstore teach chat.db put city boston paris 'new york'\n"
                "  gramstore teach chat.db reject 'play tomorrow on paris'\n"
                "  gramstore teach chat.db suggest -n 50 > marked.txt\n"
                "  gramstore teach chat.db --examples marked.txt",
    .shared = TAKES_LABEL | TAKES_JSON | TAKES_TOKENS | TAKES_OUTPUT,
    .options =
        (const option[]){
            {"examples", "FILE", "Learn from lines such as: play [blue train](album)",
             .text = &examples},
            {"from", "FORMAT", "Of the examples: lines or rasa (default: by file extension)",
             .text = &format},
            {"into", "NAME", "The name of the type that split makes", .text = &into},
            {"count", "N", "Sentences to suggest (default: 20)", 'n', .size = &suggested.count},
            {"seed", "N", "The seed of the random choices (default: 0)", .zero_allowed = true,
             .number = &wanted.seed},
            {"threads", "N", "Threads to use (default: one per processor)",
             .small = &wanted.threads},
            {0}},
    .mode = GS_OPEN_OR_CREATE,
    .run = run,
};
