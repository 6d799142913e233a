#include <string.h>

#include "cli/monitor.h"
#include "cli/output.h"
#include "cli/run.h"
#include "cli/verb.h"

static unsigned threads;

static void print_string(const char *text)
{
    json_t *value = allocated(json_string(text));
    print_json(value);
    json_decref(value);
}

static void print_index(const char *before, size_t value)
{
    char digits[sizeof "18446744073709551615"], *end = digits + sizeof digits, *start = end;
    do
        *--start = (char)('0' + value % 10);
    while (value /= 10);
    fputs_unlocked(before, stdout);
    fwrite_unlocked(start, 1, (size_t)(end - start), stdout);
}

/* An id needs no escapes. */
static void print_label(const char *before, const char *label, bool is_id)
{
    fputs_unlocked(before, stdout);
    if (!is_id) {
        print_string(label);
        return;
    }
    putchar_unlocked('"');
    fputs_unlocked(label, stdout);
    putchar_unlocked('"');
}

/* Written directly: through jansson, the spans would take several times as long as the parsing. */
static void print_span(const gs_span *span)
{
    print_label("{\"type\":", span->type, true);
    print_label(",\"label\":", span->label, strcmp(span->label, span->type) == 0);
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

static bool print_as_json(void *context, const gs_parse *result)
{
    (void)context;
    monitor_yield_to_results();
    printf("{\"status\":\"%s\",\"tree\":", result->full ? "full" : "partial");
    print_string(result->tree);
    printf(",\"bits\":%#.17g,\"exact\":%s,\"unknown\":[", result->bits,
           result->exact ? "true" : "false");
    for (size_t i = 0; i < result->unknown_count; i++)
        print_label(i ? "," : "", result->unknown[i], false);
    fputs("],\"spans\":[", stdout);
    for (size_t i = 0; i < result->span_count; i++) {
        if (i)
            putchar_unlocked(',');
        print_span(&result->spans[i]);
    }
    puts("]}");
    return output_is_wanted();
}

static bool print_tree(void *context, const gs_parse *result)
{
    (void)context;
    monitor_yield_to_results();
    print_line("%s", result->tree);
    return output_is_wanted();
}

static int run(const invocation *call)
{
    uint64_t skipped = 0;
    gs_input input = call->input;
    input.skipped = &skipped;
    gs_grammar *loaded;
    require(gs_grammar_open(call->store, call->at, &loaded, call->error));
    gs_status status = gs_parse_input(loaded, &input, threads,
                                      call->json ? print_as_json : print_tree, NULL, call->error);
    gs_grammar_close(loaded);
    require(status);
    if (skipped)
        print_notice(formatted("skipped %s", counted((long long)skipped, "bad row")));
    return 0;
}

const verb parse_verb = {
    .name = "parse",
    .arguments = "STORE [FILE...]",
    .most = SIZE_MAX,
    .summary = "print a tree for each sentence",
    .details = "With no FILE, or with -, reads standard input. A sentence outside the grammar's "
               "language is no error: it gets its best pieces under the root PARTIAL. With --json, "
               "each line has status, tree, bits, exact, unknown and spans.",
    .examples = "  echo 'And God said unto Moses' | gramstore parse bible.db\n"
                "  gramstore parse chat.db today.csv --column text --json",
    .shared = TAKES_INPUT | TAKES_AT | TAKES_JSON,
    .options =
        (const option[]){
            {"threads", "N", "Use N threads (default: one per processor)", .small = &threads}, {0}},
    .run = run,
};
