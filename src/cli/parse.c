#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "cli/monitor.h"
#include "cli/output.h"
#include "cli/run.h"
#include "cli/verb.h"

enum { MOST_EXPECTED = 12 }; /* in a message; --json has all */

static unsigned threads;
static bool only_new, exit_code;

typedef struct {
    bool json;
    bool is_new; /* the last sentence was outside the language */
    bool any_new;
} printer;

static void print_index(const char *before, size_t value)
{
    char digits[sizeof "18446744073709551615"], *end = digits + sizeof digits, *start = end;
    do
        *--start = (char)('0' + value % 10);
    while (value /= 10);
    fputs_unlocked(before, stdout);
    fwrite_unlocked(start, 1, (size_t)(end - start), stdout);
}

/* Written directly: through jansson, the spans would take several times as long as the parsing. */
static void print_span(const gs_span *span)
{
    print_json_text("{\"type\":", span->type);
    print_json_text(",\"label\":", span->label);
    print_index(",\"first\":", span->first);
    print_index(",\"last\":", span->last);
    print_index(",\"start\":", span->start);
    print_index(",\"end\":", span->end);
    if (span->category)
        print_index(",\"category\":", span->category);
    else
        fputs(",\"category\":null", stdout);
    putchar_unlocked('}');
}

static void print_spans(const char *before, const gs_span *spans, size_t count)
{
    fputs_unlocked(before, stdout);
    for (size_t i = 0; i < count; i++) {
        if (i)
            putchar_unlocked(',');
        print_span(&spans[i]);
    }
    putchar_unlocked(']');
}

static void print_error_as_json(const gs_syntax_error *error)
{
    print_index(",\"error\":{\"line\":", error->line);
    print_index(",\"column\":", error->column);
    print_json_text(",\"found\":", error->found);
    fputs_unlocked(",\"expected\":[", stdout);
    for (size_t i = 0; i < error->expected_count; i++)
        print_json_text(i ? "," : "", error->expected[i]);
    fputs_unlocked("]}", stdout);
}

static void complain_of(const char *before, const char *text)
{
    fputs(before, stderr);
    write_harmless(stderr, text, strlen(text), "");
}

/* As compilers do, so that an editor can go to the place. */
static void print_error(const gs_parse *result)
{
    const gs_syntax_error *error = result->error;
    size_t count = error->expected_count;
    fflush(stdout);
    complain_of("", result->source);
    fprintf(stderr, ":%" PRIu64 ":%" PRIu64 ": ", error->line, error->column);
    complain_of("found ", error->found);
    for (size_t i = 0; i < MIN(count, MOST_EXPECTED); i++)
        complain_of(!i ? ", but expected " : i + 1 < count ? ", " : " or ", error->expected[i]);
    if (count > MOST_EXPECTED)
        fprintf(stderr, " or %zu more", count - MOST_EXPECTED);
    fputc('\n', stderr);
}

static void print_as_json(const gs_parse *result)
{
    print_json_text("{\"status\":", result->full ? "full" : "partial");
    print_json_text(",\"tree\":", result->tree);
    printf(",\"bits\":%#.17g,\"exact\":%s,\"unknown\":[", result->bits,
           result->exact ? "true" : "false");
    for (size_t i = 0; i < result->unknown_count; i++)
        print_json_text(i ? "," : "", result->unknown[i]);
    print_spans("],\"spans\":[", result->spans, result->span_count);
    print_json_text(",\"template\":", result->template_id);
    print_spans(",\"fields\":[", result->fields, result->field_count);
    print_json_text(",\"text\":", result->text);
    print_json_text(",\"source\":", result->source);
    print_index(",\"line\":", result->line);
    fputs_unlocked(",\"metadata\":", stdout);
    const char *metadata = result->metadata ? result->metadata : "null";
    write_json(stdout, metadata, strlen(metadata));
    if (result->error)
        print_error_as_json(result->error);
    putchar_unlocked('}');
}

/* A stack trace is printed with its first line, but only as text, having no analysis. */
static bool print_result(void *context, const gs_parse *result)
{
    printer *out = context;
    if (!result->continues)
        out->any_new |= out->is_new = !result->full;
    if ((only_new && !out->is_new) || (result->continues && (out->json || !only_new)))
        return output_is_wanted();
    monitor_yield_to_results();
    if (out->json)
        print_as_json(result);
    else if (only_new)
        write_harmless(stdout, result->text, strlen(result->text), "\t");
    else
        write_harmless(stdout, result->tree, strlen(result->tree), "");
    putchar_unlocked('\n');
    if (exit_code && result->error && !out->json)
        print_error(result);
    return output_is_wanted();
}

static int run(const invocation *call)
{
    uint64_t skipped = 0;
    gs_input input = call->input;
    input.skipped = &skipped;
    gs_grammar *loaded;
    require(gs_grammar_open(call->store, call->at, &loaded, call->error));
    gs_grammar_brief(loaded, !call->json);
    printer out = {.json = call->json};
    gs_status status = gs_parse_input(loaded, &input, threads, print_result, &out, call->error);
    gs_grammar_close(loaded);
    require(status);
    if (skipped)
        print_notice(formatted("skipped %s", counted((long long)skipped, "bad row")));
    return exit_code && out.any_new ? EXIT_NO : 0;
}

const verb parse_verb = {
    .name = "parse",
    .arguments = "STORE [FILE...]",
    .most = SIZE_MAX,
    .summary = "print a tree for each sentence",
    .details = "With no FILE, or with -, reads standard input. A sentence outside the grammar's "
               "language is no error: it gets its best pieces under the root PARTIAL. With --json, "
               "each line has status, tree, bits, exact, unknown, spans, template, fields, text, "
               "source, line and metadata.",
    .examples = "  echo 'And God said unto Moses' | gramstore parse bible.db\n"
                "  gramstore parse chat.db today.csv --column text --json\n"
                "  tail -F app.log | gramstore parse app.db --only-new",
    .shared = TAKES_INPUT | TAKES_AT | TAKES_JSON,
    .options =
        (const option[]){
            {"only-new", NULL,
             "Print only the lines that are outside the language, such as those that fit no "
             "template, as they came",
             .flag = &only_new},
            {"exit-code", NULL,
             "Exit with 1 if there is such a line; under --tokens code, say where it goes wrong",
             .flag = &exit_code},
            {"threads", "N", "Use N threads (default: one per processor)", .small = &threads},
            {0}},
    .run = run,
};
