#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/monitor.h"
#include "cli/output.h"
#include "cli/run.h"
#include "cli/sinks.h"

static gs_generate_options wanted = {.count = 10};
static const char *folder;

static bool print_sentence(void *context, const char *text, size_t size)
{
    (void)context;
    monitor_yield_to_results();
    write_harmless(stdout, text, size, isatty(STDOUT_FILENO) ? "\n\t" : "\n\t\r\f\v");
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

/* Under the next number that is free, so that a second run adds to a fuzzer's seeds. */
static bool write_as_file(void *context, const char *text, size_t size)
{
    uint64_t *number = context;
    char *path = NULL;
    do {
        free(path);
        allocated(asprintf(&path, "%s/%06" PRIu64, folder, ++*number) < 0 ? NULL : path);
    } while (access(path, F_OK) == 0);
    write_file(path, text, size);
    free(path);
    return true;
}

static int run(const invocation *call)
{
    uint64_t files = 0;
    const gs_sink sentences = {folder       ? write_as_file
                               : call->json ? print_as_json
                                            : print_sentence,
                               &files};
    if (folder && mkdir(folder, ACCESSPERMS) != 0 && errno != EEXIST)
        fail("cannot make the folder %s: %s", folder, strerror(errno));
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
                "  gramstore generate bible.db --type T12\n"
                "  gramstore generate orders.db --cover --to-dir seeds",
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
            {"cover", NULL, "Give a small set that uses every rule", .flag = &wanted.cover},
            {"to-dir", "FOLDER", "Write each into a numbered file of its own there",
             .text = &folder},
            {0}},
    .run = run,
};
