#include "cli/monitor.h"
#include "cli/output.h"
#include "cli/run.h"
#include "cli/verb.h"

static gs_generate_options wanted = {.count = 10};

static bool print_sentence(void *context, const char *text, size_t size)
{
    (void)context;
    monitor_yield_to_results();
    write_harmless(stdout, text, size, "");
    putchar('\n');
    return output_is_wanted();
}

static bool print_as_json(void *context, const char *text, size_t size)
{
    (void)context;
    json_t *sentence = allocated(json_stringn(text, size));
    monitor_yield_to_results();
    print_json_line(sentence);
    json_decref(sentence);
    return output_is_wanted();
}

static int run(const invocation *call)
{
    const gs_sink sentences = {.write = call->json ? print_as_json : print_sentence};
    gs_grammar *loaded;
    require(gs_grammar_open(call->store, call->at, &loaded, call->error));
    gs_status status = wanted.count ? gs_generate(loaded, &wanted, &sentences, call->error) : GS_OK;
    gs_grammar_close(loaded);
    require(status);
    return 0;
}

const verb generate_verb = {
    .name = "generate",
    .arguments = "STORE",
    .summary = "draw sentences by rule probability",
    .details = "The same seed gives the same sentences. With --json, each line is a JSON string.",
    .examples = "  gramstore generate bible.db -n 5 --seed 7 --max-length 20\n"
                "  gramstore generate bible.db --type T12",
    .shared = TAKES_AT | TAKES_JSON,
    .options =
        (const option[]){
            {"count", "N", "Draw N sentences (default: 10)", 'n', .zero_allowed = true,
             .number = &wanted.count},
            {"seed", "K", "Seed for the draw", .zero_allowed = true, .number = &wanted.seed},
            {"max-length", "L", "Draw none longer than L tokens", .small = &wanted.max_length},
            {"type", "TYPE", "Draw members of this type in place of sentences",
             .text = &wanted.type},
            {"smoothed", NULL, "Draw from the whole model, the one that `bits` measures",
             .flag = &wanted.smoothed},
            {0}},
    .run = run,
};
