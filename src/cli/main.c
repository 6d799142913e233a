/* gramstore VERB STORE [ARGUMENTS]: finds the verb and runs it. */
#include <malloc.h>
#include <sqlite3.h>
#include <stdlib.h>
#include <string.h>

#include "cli/options.h"
#include "cli/output.h"
#include "cli/run.h"

static const verb *const verbs[] = {
    &learn_verb,    &log_verb,   &types_verb,   &templates_verb, &show_verb, &parse_verb,
    &generate_verb, &find_verb,  &compare_verb, &diff_verb,      &sql_verb,  &export_verb,
    &import_verb,   &eval_verb,  &report_verb,  &teach_verb,     &name_verb, &revert_verb,
    &forget_verb,   &prune_verb, &check_verb};

enum {
    VERB_COUNT = sizeof verbs / sizeof verbs[0],
    MOST_SLIPS = 2 /* a word further than this from every verb is no typing mistake */
};

static void print_overview(FILE *to)
{
    fputs("Usage: gramstore VERB STORE [ARGUMENTS]\n"
          "Learn a context-free grammar from sentences, batch by batch, and keep every\n"
          "version in one SQLite file, the store.\n\nVerbs:\n",
          to);
    for (size_t i = 0; i < VERB_COUNT; i++)
        fprintf(to, "  %-10s %s\n", verbs[i]->name, verbs[i]->summary);
    fputs("\nExamples:\n"
          "  gramstore learn bible.db genesis.txt --tag genesis\n"
          "  gramstore learn bible.db exodus.txt --tag exodus\n"
          "  gramstore types bible.db --word Moses\n"
          "  gramstore diff bible.db genesis exodus\n"
          "\n'gramstore VERB --help' describes a verb; 'gramstore --version' names the\n"
          "release. Exit status is 0 for success, 1 for \"no\", and 2 for an error.\n",
          to);
}

/* Whether `slips` insertions, deletions, changes or swaps turn one word into the other. */
static bool is_within(const char *a, const char *b, int slips)
{
    while (*a && (*a | ' ') == *b)
        a++, b++;
    if (!*a && !*b)
        return true;
    if (slips-- == 0)
        return false;
    return (*a && is_within(a + 1, b, slips)) || (*b && is_within(a, b + 1, slips)) ||
           (*a && *b && is_within(a + 1, b + 1, slips)) ||
           (*a && *b && a[0] == b[1] && a[1] == b[0] && is_within(a + 2, b + 2, slips));
}

static const verb *verb_named(const char *name)
{
    for (size_t i = 0; i < VERB_COUNT; i++)
        if (strcmp(name, verbs[i]->name) == 0)
            return verbs[i];
    for (int slips = 0; slips <= MOST_SLIPS; slips++)
        for (size_t i = 0; i < VERB_COUNT; i++)
            if (is_within(name, verbs[i]->name, slips))
                fail("there is no verb '%s'; did you mean '%s'?", name, verbs[i]->name);
    fail("there is no verb '%s'; 'gramstore --help' lists them", name);
}

static bool asks_for_help(const char *word)
{
    return !strcmp(word, "--help") || !strcmp(word, "-h") || !strcmp(word, "help");
}

/* A library must leave these to its program. They save about 5% of learning's time. */
static void tune_allocation(void)
{
    /* Freed memory is kept for the next phase, which would otherwise fault it in again. */
    enum { KEPT_BYTES = 64 << 20, SMALLEST_MAPPING = 16 << 20 };
    mallopt(M_TRIM_THRESHOLD, KEPT_BYTES);
    mallopt(M_MMAP_THRESHOLD, SMALLEST_MAPPING);
    /* SQLite's statistics take a lock at each allocation. */
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
}

int main(int argc, char **argv)
{
    tune_allocation();
    atexit(check_standard_output);
    if (argc < 2) {
        print_overview(stderr);
        return EXIT_ERROR;
    }
    if (!strcmp(argv[1], "--version") || !strcmp(argv[1], "-V")) {
        puts("gramstore " GS_VERSION);
        return EXIT_SUCCESS;
    }
    if (asks_for_help(argv[1])) {
        if (argc == 2) {
            print_overview(stdout);
            return EXIT_SUCCESS;
        }
        argv[1] = argv[2];
        argv[2] = "--help";
    }
    const verb *chosen = verb_named(argv[1]);
    return run_verb(chosen, read_command_line(chosen, argc - 1, argv + 1));
}
