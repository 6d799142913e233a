#include <stdlib.h>
#include <string.h>

#include "cli/monitor.h"
#include "cli/output.h"
#include "cli/phrases.h"
#include "cli/summary.h"

enum { FULL_SUPPORT = 100, EFFORT_STEP = 4, SURPRISE_WIDTH = 120 };

static gs_learn_options wanted;
static const char *support, *every;

static void read_support(void)
{
    unsigned *shares[] = {&wanted.emile.context_support, &wanted.emile.expression_support,
                          &wanted.emile.total_support};
    const char *at = support;
    for (size_t i = 0; i < 3; i++) {
        char *end;
        long share = strtol(at, &end, 10);
        if (share < 1 || share > FULL_SUPPORT || *end != (i < 2 ? ',' : '\0'))
            fail("--support takes three percentages from 1 to 100, such as 70,70,91, not '%s'",
                 support);
        *shares[i] = (unsigned)share;
        at = end + 1;
    }
}

static void read_every(void)
{
    static const struct {
        const char *name;
        double seconds;
    } units[] = {{"", 1}, {"ms", 0.001}, {"s", 1}, {"m", 60}, {"h", 3600}};
    char *unit;
    double count = strtod(every, &unit);
    for (size_t i = 0; i < sizeof units / sizeof *units; i++)
        if (strcmp(unit, units[i].name) == 0)
            wanted.every = count * units[i].seconds;
    if (!(wanted.every > 0))
        fail("--every takes a time such as 500ms, 10s, 5m or 1h, not '%s'", every);
}

static void print_mended(const char *place, const json_t *mended)
{
    static const char *const causes[][2] = {{"zero_bytes", "dropped zero bytes from"},
                                            {"colour_codes", "dropped colour codes from"},
                                            {"invalid_text", "replaced bytes that are not text in"},
                                            {"too_long", "cut short or skipped, as too long,"}};
    for (size_t i = 0; i < sizeof causes / sizeof *causes; i++)
        if (integer_of(mended, causes[i][0]))
            print_line("%s%s %s", place, causes[i][1],
                       counted(integer_of(mended, causes[i][0]), "line"));
}

static void print_skipped(const json_t *summary)
{
    const char *source = text_of(summary, "source");
    const char *place = *source && strcmp(source, "-") != 0 ? formatted("%s: ", source) : "";
    long long already_read = integer_of(summary, "already_read");
    if (integer_of(summary, "bad_rows"))
        print_line("%sskipped %s", place, counted(integer_of(summary, "bad_rows"), "bad row"));
    print_mended(place, json_object_get(summary, "mended"));
    if (integer_of(summary, "replaced"))
        print_line("%sreplaced %s that had been read half written", place,
                   counted(integer_of(summary, "replaced"), "sentence"));
    const json_t *rejected = json_object_get(summary, "rejected");
    for (size_t i = 0; i < json_array_size(rejected); i++)
        print_line("%sstored '%s', though correction %lld rejects it; `forget` takes it out", place,
                   text_of(json_array_get(rejected, i), "text"),
                   integer_of(json_array_get(rejected, i), "correction"));
    if (!already_read && !integer_of(summary, "version"))
        print_line("%snothing to learn", place);
    if (already_read)
        print_line("%s%sskipped %s that the store has already read (--again counts them again)",
                   place, integer_of(summary, "version") ? "" : "nothing new; ",
                   counted(already_read, "sentence"));
}

static void lay_out(const json_t *summary)
{
    print_skipped(summary);
    if (integer_of(summary, "version"))
        print_version_summary(summary);
    if (json_is_true(json_object_get(summary, "cut_short")))
        print_line("the search was still gaining when its budget ran out; --rebuild --effort %g "
                   "searches longer",
                   EFFORT_STEP * (wanted.effort ? wanted.effort : 1));
    if (*text_of(summary, "looks_like"))
        print_line("this looks like samples of a format; for their exact grammar, learn into a new "
                   "store with --tokens code, and --format whole if each file is one sample");
    if (integer_of(summary, "expired"))
        print_line("%s left the window", counted(integer_of(summary, "expired"), "sentence"));
}

static void print_surprises(const json_t *summary)
{
    if (!count_of(summary, "surprises"))
        return;
    print_heading("Most surprising in version %lld, in bits per token",
                  integer_of(summary, "version"));
    table *rows = TABLE(2, ">", "<", "<");
    for_items (surprise, summary, "surprises") {
        table_cell(rows, "%s", decimal_of(surprise, "bits_per_token", 1));
        table_cell(rows, "%s", clipped(text_of(surprise, "text"), SURPRISE_WIDTH));
        table_cell(rows, "%s:%lld", text_of(surprise, "source"), integer_of(surprise, "line"));
    }
    table_print(rows);
}

static int run(const invocation *call)
{
    if (support)
        read_support();
    if (every)
        read_every();
    if (wanted.follow)
        monitor_expect_signal();
    wanted.label = call->label;
    require(gs_learn(call->store, &call->input, &wanted, report_sink(call, lay_out), call->error));
    if (!call->json && !wanted.follow)
        print_surprises(last_report());
    return 0;
}

const verb learn_verb = {
    .name = "learn",
    .arguments = "STORE [FILE...]",
    .most = SIZE_MAX,
    .summary = "learn from a batch of sentences, and commit a version",
    .details = "Creates the store if needed. With no FILE, or with -, reads standard input. The "
               "store keeps the method and the token settings of its first version. Input that it "
               "has already read is skipped, so a job is safe to run again.",
    .examples = "  gramstore learn bible.db genesis.txt --tag genesis\n"
                "  gramstore learn bible.db books/*.txt --each-file\n"
                "  gramstore learn chat.db chat.csv --column text --keep intent\n"
                "  gramstore learn logs.db app.log --follow --every 1m\n"
                "  gramstore learn chat.db --rebuild --method emile",
    .shared = TAKES_INPUT | TAKES_LABEL | TAKES_JSON,
    .options =
        (const option[]){
            {"method", "METHOD", "mdl (default), egrids or emile", .text = &wanted.method},
            {"each-file", NULL, "Make a version of each file, tagged with its name",
             .flag = &wanted.each_file},
            {"batch-size", "N", "Make a version of every N sentences",
             .number = &wanted.batch_size},
            {"rebuild", NULL,
             "Read no input; learn the stored corpus afresh, with any new method or token options",
             .flag = &wanted.rebuild},
            {"again", NULL, "Count input again that the store has already read",
             .flag = &wanted.again},
            {"meta", "KEY=VALUE", "Add this to each sentence's metadata; may be repeated",
             .list = &wanted.meta, .list_count = &wanted.meta_count},
            {"follow", NULL, "Keep reading a growing or rotated file, or an open pipe",
             .flag = &wanted.follow},
            {"every", "TIME", "With --follow, commit this often (default: 10s)", .text = &every},
            {"window", "SIZE",
             "From now on keep only the newest days (30d) or batches (30); or off",
             .text = &wanted.window},
            {"seed", "K", "Seed for the search", .zero_allowed = true, .number = &wanted.seed},
            {"threads", "N", "Use N threads (default: one per processor)",
             .small = &wanted.threads},
            {"effort", "X", "Multiply mdl's search budget by X (default: 1)",
             .real = &wanted.effort},
            {"pair-length", "N", "A new store's longest expression in the view pairs, in words",
             .small = &wanted.pair_length},
            {.help = "Method egrids:"},
            {"beam", "B", "The width of the beam (default: 3)", .small = &wanted.egrids.beam},
            {"interleave", NULL, "Try all three operators at each step",
             .flag = &wanted.egrids.interleave},
            {"min-gain", "BITS", "Stop below this gain", .zero_allowed = true,
             .real = &wanted.egrids.min_gain},
            {.help = "Method emile:"},
            {"support", "C,E,T",
             "Context, expression and total support, in percent (default: 70,70,91)",
             .text = &support},
            {"context-length", "N", "The longest primary context, in words",
             .small = &wanted.emile.context_length},
            {"expression-length", "N", "The longest primary expression, in words",
             .small = &wanted.emile.expression_length},
            {"one-dimensional", NULL, "Use one-dimensional clustering",
             .flag = &wanted.emile.one_dimensional},
            {0}},
    .mode = GS_OPEN_OR_CREATE,
    .run = run,
};
