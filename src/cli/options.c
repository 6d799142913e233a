#include "cli/options.h"

#include <argp.h>
#include <ctype.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cli/output.h"

enum {
    MOST_OPTIONS = 64,
    FIRST_LONG_KEY = 256 /* argp takes a key below this for a letter */
};

static invocation call;

static const option at_options[] = {{"at", "VERSION",
                                     "Read this version, a number or a tag (default: the newest)",
                                     .text = &call.at},
                                    {0}};

static const option json_options[] = {{"json", NULL, "Print exact JSON", .flag = &call.json}, {0}};

static const option output_options[] = {
    {"output", "FILE", "Write to FILE (default: standard output)", 'o', .text = &call.output_path},
    {0}};

static const option label_options[] = {
    {"tag", "TAG", "A name for the new version; not all digits", .text = &call.label.tag},
    {"message", "TEXT", "A note to keep with the version", 'm', .text = &call.label.message},
    {"date", "DATE", "The batch's own date, in ISO 8601", .text = &call.label.date},
    {0}};

static const option input_options[] = {
    {"format", "FORMAT",
     "lines, log, prose, csv, tsv, jsonl, conllu, tagged, trees or whole (default: by file "
     "extension, else lines)",
     .text = &call.input.format},
    {"column", "NAME", "The CSV column (name or number), JSON field or CoNLL-U field to read",
     .text = &call.input.column},
    {"delimiter", "C", "The character between a table's fields", .text = &call.input.delimiter},
    {"no-header", NULL, "The table's first row is data", .flag = &call.input.no_header},
    {"keep", "NAME", "Store this column or field with each sentence; may be repeated",
     .list = &call.input.keep, .list_count = &call.input.keep_count},
    {"time", "NAME", "The column or field that holds each sentence's own time",
     .text = &call.input.time},
    {"skip-bad", NULL, "Skip bad rows, and count them", .flag = &call.input.skip_bad},
    {0}};

static const option token_options[] = {
    {"encoding", "NAME", "The input's encoding (default: UTF-8)", .text = &call.input.encoding},
    {"tokens", "KIND", "Split into words (default), at spaces, into chars, or as code",
     .text = &call.input.tokens},
    {"lowercase", NULL, "Put words in lower case", .flag = &call.input.lowercase},
    {"no-lowercase", NULL, "With --rebuild, stop doing so", .flag = &call.input.no_lowercase},
    {"mask", "NAME=REGEX", "Turn each match into one token; may be repeated",
     .list = &call.input.masks, .list_count = &call.input.mask_count},
    {0}};

/* The options of one verb, and the same in argp's form. */
typedef struct {
    const verb *chosen;
    const option *ours[MOST_OPTIONS];
    struct argp_option argp[MOST_OPTIONS];
    int count;
} option_set;

static void add_heading(option_set *set, const char *heading)
{
    set->argp[set->count++] = (struct argp_option){.doc = heading};
}

static void add_options(option_set *set, const option *options)
{
    for (const option *each = options; each && each->help; each++) {
        if (!each->name) {
            add_heading(set, each->help);
            continue;
        }
        int place = set->count++;
        set->ours[place] = each;
        set->argp[place] = (struct argp_option){
            .name = each->name,
            .key = each->letter ? each->letter : FIRST_LONG_KEY + place,
            .arg = each->argument,
            .doc = each->help,
        };
    }
}

static void gather_options(option_set *set)
{
    unsigned shared = set->chosen->shared;
    set->argp[set->count++] = (struct argp_option){.key = 'h', .flags = OPTION_HIDDEN};
    add_options(set, shared & TAKES_LABEL ? label_options : NULL);
    add_options(set, shared & TAKES_OUTPUT ? output_options : NULL);
    add_options(set, shared & TAKES_AT ? at_options : NULL);
    add_options(set, shared & TAKES_JSON ? json_options : NULL);
    add_options(set, set->chosen->options);
    if (shared & (TAKES_INPUT | TAKES_TOKENS))
        add_heading(set, "Input:");
    add_options(set, shared & TAKES_INPUT ? input_options : NULL);
    add_options(set, shared & (TAKES_INPUT | TAKES_TOKENS) ? token_options : NULL);
}

static uint64_t whole_number(const option *given, const char *text, uint64_t largest)
{
    char *end;
    errno = 0;
    uint64_t value = strtoull(text, &end, 10);
    if (!isdigit((unsigned char)*text) || *end || (!value && !given->zero_allowed))
        fail("--%s takes a whole number from %d up, not '%s'", given->name, !given->zero_allowed,
             text);
    if (errno || value > largest)
        fail("--%s takes at most %" PRIu64 ", not '%s'", given->name, largest, text);
    return value;
}

static double real_number(const option *given, const char *text)
{
    char *end;
    double value = strtod(text, &end);
    if (end == text || *end || !isfinite(value) || value < 0 || (!value && !given->zero_allowed))
        fail("--%s takes a number %s, not '%s'", given->name,
             given->zero_allowed ? "from 0 up" : "above 0", text);
    return value;
}

static void append(const option *given, const char *text)
{
    const char **items = (const char **)*given->list;
    items = allocated(reallocarray(items, *given->list_count + 1, sizeof *items));
    items[(*given->list_count)++] = text;
    *given->list = items;
}

static void set_option(const option *given, const char *text)
{
    if (given->flag)
        *given->flag = true;
    else if (given->text)
        *given->text = text;
    else if (given->number)
        *given->number = whole_number(given, text, UINT64_MAX);
    else if (given->size)
        *given->size = whole_number(given, text, SIZE_MAX);
    else if (given->small)
        *given->small = (unsigned)whole_number(given, text, INT_MAX);
    else if (given->real)
        *given->real = real_number(given, text);
    else
        append(given, text);
}

static error_t take_option(int key, char *text, struct argp_state *state)
{
    const option_set *set = state->input;
    if (key == 'h')
        argp_state_help(state, stdout, ARGP_HELP_STD_HELP);
    for (int i = 0; i < set->count; i++)
        if (set->ours[i] && set->argp[i].key == key) {
            set_option(set->ours[i], text);
            return 0;
        }
    return ARGP_ERR_UNKNOWN;
}

static void take_arguments(const verb *chosen, const char *const *given, size_t count)
{
    const char *usage = formatted("usage: gramstore %s %s; see 'gramstore %s --help'", chosen->name,
                                  chosen->arguments, chosen->name);
    if (count < 1 + chosen->fewest)
        fail("too few arguments; %s", usage);
    if (count - 1 > chosen->most)
        fail("unexpected argument '%s'; %s", given[1 + chosen->most], usage);
    call.store_path = given[0];
    call.arguments = call.input.paths = given + 1;
    call.argument_count = call.input.path_count = count - 1;
}

static const char *help_text(const verb *chosen)
{
    return formatted("%c%s.%s%s\vExamples:\n%s", toupper((unsigned char)chosen->summary[0]),
                     chosen->summary + 1, chosen->details ? "\n\n" : "",
                     chosen->details ? chosen->details : "", chosen->examples);
}

/* No option holds a line end, and a comment before a query must. A space hides it from argp. */
static void hide_comments(int argc, char **argv)
{
    for (int i = 1; i < argc; i++)
        if (strncmp(argv[i], "--", 2) == 0 && strchr(argv[i], '\n'))
            argv[i] = (char *)formatted(" %s", argv[i]);
}

invocation *read_command_line(const verb *chosen, int argc, char **argv)
{
    option_set set = {.chosen = chosen};
    gather_options(&set);
    const struct argp parser = {.options = set.argp,
                                .parser = take_option,
                                .args_doc = chosen->arguments,
                                .doc = help_text(chosen)};
    argv[0] = (char *)formatted("gramstore %s", chosen->name);
    if (chosen->shared & TAKES_QUERY)
        hide_comments(argc, argv);
    argp_err_exit_status = EXIT_ERROR;
    int first;
    if (argp_parse(&parser, argc, argv, 0, &first, &set))
        fail("out of memory");
    take_arguments(chosen, (const char *const *)argv + first, (size_t)(argc - first));
    return &call;
}
