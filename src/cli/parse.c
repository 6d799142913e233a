#include "cli/monitor.h"
#include "cli/output.h"
#include "cli/run.h"
#include "cli/verb.h"

static unsigned threads;

static void append(json_t *array, json_t *value)
{
    allocated(json_array_append_new(array, value) ? NULL : array);
}

static json_t *span_json(const gs_span *span)
{
    return json_pack("{ss ss sI sI sI sI}", "type", span->type, "label", span->label, "first",
                     (json_int_t)span->first, "last", (json_int_t)span->last, "start",
                     (json_int_t)span->start, "end", (json_int_t)span->end);
}

static bool print_as_json(void *context, const gs_parse *result)
{
    (void)context;
    json_t *unknown = json_array(), *spans = json_array();
    for (size_t i = 0; i < result->unknown_count; i++)
        append(unknown, json_string(result->unknown[i]));
    for (size_t i = 0; i < result->span_count; i++)
        append(spans, span_json(&result->spans[i]));
    json_t *line = allocated(json_pack(
        "{ss ss sf sb so so}", "status", result->full ? "full" : "partial", "tree", result->tree,
        "bits", result->bits, "exact", result->exact, "unknown", unknown, "spans", spans));
    monitor_yield_to_results();
    print_json_line(line);
    json_decref(line);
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
    gs_grammar *loaded;
    require(gs_grammar_open(call->store, call->at, &loaded, call->error));
    gs_status status = gs_parse_input(loaded, &call->input, threads,
                                      call->json ? print_as_json : print_tree, NULL, call->error);
    gs_grammar_close(loaded);
    require(status);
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
