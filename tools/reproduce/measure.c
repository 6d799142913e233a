/* Two measurements that the command has no use for.
 *
 *     measure grids FILE       the model length that e-GRIDS reaches at beam 1 without forecasts
 *     measure growth FILE...   after each file: sentences, tokens, and the distinct words, contexts
 *                              and expressions so far
 */
#include <stdio.h>

#include "base/random.h"
#include "learn/egrids/egrids.h"
#include "support/exhaustive.h"
#include "text/batch.h"

static const batch *read_files(region *memory, const gs_input *files, const char *tokens)
{
    return batch_read(memory, files, tokeniser_new(memory, &(token_settings){.tokens = tokens}),
                      false);
}

static void search_without_forecasts(region *memory, void *files)
{
    const batch *input = read_files(memory, files, "spaces");
    revision *next = revision_new(memory);
    id_list words = {0};
    for_each (word, &input->tokens)
        vec_push(memory, &words,
                 grammar_word(next->model->grammar, interner_bytes(input->words, *word),
                              interner_size(input->words, *word)));
    for_each (line, &input->arrivals)
        revision_add(next, words.at + line->first_token, line->length);
    model *m = egrids_initial(memory, next);
    exhaustive_search(memory, m);
    printf("%f\n", census_bits(census_of(m->grammar)));
}

/* Sets of hashes. */
typedef struct {
    table *words, *contexts, *expressions;
} seen_so_far;

static void count_pairs(seen_so_far seen, const uint32_t *words, uint32_t length)
{
    uint64_t prefix = 1;
    for (uint32_t start = 0; start < length; prefix = mix_bits(prefix + words[start++] + 1)) {
        table_at(seen.words, words[start]);
        uint64_t expression = 1, context = ~prefix;
        for (uint32_t i = start; i < length; i++) {
            expression = mix_bits(expression + words[i] + 1);
            table_at(seen.expressions, expression);
            table_at(seen.contexts, context);
            context = mix_bits(context + words[length - 1 - (i - start)] + 1);
        }
    }
}

static void count_growth(region *memory, void *files)
{
    const batch *input = read_files(memory, files, "words");
    seen_so_far seen = {table_new(memory), table_new(memory), table_new(memory)};
    size_t sentences = 0, tokens = 0;
    for_each (file, &input->sources) {
        for (; sentences < file->first_arrival + file->arrival_count; sentences++) {
            const arrival *line = &input->arrivals.at[sentences];
            count_pairs(seen, input->tokens.at + line->first_token, line->length);
            tokens += line->length;
        }
        printf("%zu %zu %zu %zu %zu\n", sentences, tokens, table_count(seen.words),
               table_count(seen.contexts), table_count(seen.expressions));
    }
}

int main(int count, char **arguments)
{
    bool growth = count > 2 && strcmp(arguments[1], "growth") == 0;
    if (!growth && (count != 3 || strcmp(arguments[1], "grids") != 0)) {
        fputs("usage: measure grids FILE, or measure growth FILE...\n", stderr);
        return 2;
    }
    gs_input files = {.paths = (const char *const *)arguments + 2, .path_count = (size_t)count - 2};
    region *root = region_root();
    gs_error error = {GS_MEMORY, "out of memory"};
    bool done = root && region_try(root, growth ? count_growth : search_without_forecasts, &files,
                                   &error) == GS_OK;
    region_close(root);
    if (!done)
        fprintf(stderr, "measure: %s\n", error.message);
    return done ? 0 : 2;
}
