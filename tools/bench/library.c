/* Makes one call of the C library, for the benchmark to time: bench_library VERB STORE [TEXT] */
#include <stdio.h>
#include <string.h>

#include "gramstore.h"

static bool discard(void *context, const char *bytes, size_t size)
{
    (void)context, (void)bytes, (void)size;
    return true;
}

static bool discard_parse(void *context, const gs_parse *result)
{
    (void)context, (void)result;
    return true;
}

static gs_status use_grammar(gs_store *store, const gs_input *input, gs_error *error)
{
    gs_grammar *loaded = NULL;
    gs_status status = gs_grammar_open(store, NULL, &loaded, error);
    if (status == GS_OK && input->path_count)
        status = gs_parse_input(loaded, input, 0, discard_parse, NULL, error);
    else if (status == GS_OK)
        status = gs_generate(loaded, &(gs_generate_options){.count = 1000},
                             &(gs_sink){discard, NULL}, error);
    gs_grammar_close(loaded);
    return status;
}

static gs_status call(gs_store *store, const char *verb, const gs_input *input, gs_error *error)
{
    const gs_sink *nowhere = &(gs_sink){discard, NULL};
    if (strcmp(verb, "learn") == 0)
        return gs_learn(store, input, NULL, nowhere, error);
    if (strcmp(verb, "parse") == 0 || strcmp(verb, "generate") == 0)
        return use_grammar(store, input, error);
    if (strcmp(verb, "log") == 0)
        return gs_log(store, NULL, nowhere, error);
    if (strcmp(verb, "types") == 0)
        return gs_types(store, NULL, nowhere, error);
    if (strcmp(verb, "show") == 0)
        return gs_show(store, NULL, "S", 0, nowhere, error);
    if (strcmp(verb, "diff") == 0)
        return gs_diff(store, NULL, nowhere, error);
    if (strcmp(verb, "export") == 0)
        return gs_export(store, NULL, nowhere, error);
    if (strcmp(verb, "report") == 0)
        return gs_report(store, NULL, nowhere, error);
    if (strcmp(verb, "check") == 0)
        return gs_check(store, NULL, nowhere, error);
    snprintf(error->message, sizeof error->message, "there is no verb '%s'", verb);
    return GS_USAGE;
}

int main(int argument_count, const char **arguments)
{
    if (argument_count < 3) {
        fputs("usage: bench_library VERB STORE [TEXT]\n", stderr);
        return 2;
    }
    gs_input input = {.paths = arguments + 3, .path_count = (size_t)argument_count - 3};
    gs_store *store = NULL;
    gs_error error;
    gs_status status = gs_store_open(arguments[2], GS_OPEN_OR_CREATE, &store, &error);
    if (status == GS_OK)
        status = call(store, arguments[1], &input, &error);
    gs_store_close(store);
    if (status != GS_OK)
        fprintf(stderr, "bench_library: %s\n", error.message);
    return status == GS_OK ? 0 : 2;
}
