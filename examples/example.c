/* Learns a file of sentences into a store, then parses one more sentence.
 *
 *     cc example.c $(pkg-config --cflags --libs gramstore) -o example
 *     ./example orders.db monday.txt "can i get a small latte please"
 */
#include <gramstore.h>
#include <stdio.h>
#include <string.h>

static gs_status print_parse(gs_store *store, const char *sentence, gs_error *error)
{
    gs_grammar *newest;
    gs_status status = gs_grammar_open(store, NULL, &newest, error);
    if (status != GS_OK)
        return status;
    const gs_parse *parse;
    status = gs_parse_text(newest, sentence, strlen(sentence), &parse, error);
    if (status == GS_OK)
        printf("%s, %.1f bits: %s\n", parse->full ? "full" : "partial", parse->bits, parse->tree);
    gs_grammar_close(newest);
    return status;
}

int main(int argc, char **argv)
{
    if (argc != 4) {
        fputs("usage: example STORE FILE SENTENCE\n", stderr);
        return 2;
    }
    const char *paths[] = {argv[2]};
    const gs_input input = {.paths = paths, .path_count = 1};
    gs_store *store = NULL;
    gs_error error;

    gs_status status = gs_store_open(argv[1], GS_OPEN_OR_CREATE, &store, &error);
    if (status == GS_OK)
        status = gs_learn(store, &input, NULL, NULL, &error);
    if (status == GS_OK)
        status = print_parse(store, argv[3], &error);
    gs_store_close(store);

    if (status != GS_OK)
        fprintf(stderr, "example: %s\n", error.message);
    return status == GS_OK ? 0 : 2;
}
