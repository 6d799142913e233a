#include "formats/diagnosis.h"

#include "formats/expression.h"
#include "formats/terminals.h"
#include "formats/writer.h"
#include "grammar/exact.h"

#define THE_END "the end"

static const char *quoted(region *memory, const char *word)
{
    writer out = {.memory = memory};
    text_buffer text = {0};
    append_exact_text(memory, word, &text);
    put_double_quoted(&out, excerpt(memory, buffer_slice(&text)));
    return region_copy(memory, out.text.at, out.text.count);
}

static const char *described(region *memory, const symbol *s)
{
    if (s->is_word)
        return quoted(memory, s->text);
    const char *name =
        has_given_name(s) ? s->text : pattern_name(token_pattern_new(memory, s->traits.pattern));
    return s->traits.helper ? name : region_format(memory, "%s %s", name, s->traits.pattern);
}

static int by_text(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

/* A line ends at "\n", and at a "\r" with none after it. */
static void pass_token(gs_syntax_error *place, const char *token)
{
    for (int32_t character; (character = exact_next(&token));) {
        const char *rest = token;
        bool ends_line = character == '\n' || (character == '\r' && exact_next(&rest) != '\n');
        place->line += ends_line;
        place->column = ends_line ? 1 : place->column + 1;
    }
}

const gs_syntax_error *diagnose(region *memory, const grammar *g, const recogniser *reader,
                                const char *const *tokens, uint32_t length, uint64_t first_line)
{
    expectation wanted;
    if (!find_expectation(reader, tokens, length, memory, &wanted))
        return NULL;
    VEC(const char *) expected = {0};
    interner *listed = interner_new(memory);
    for_each (id, &wanted.symbols) {
        const char *text = described(memory, &g->symbols.at[*id]);
        if (interner_add(listed, text, strlen(text)) == expected.count)
            vec_push(memory, &expected, text);
    }
    vec_sort(&expected, by_text);
    if (wanted.could_end)
        vec_push(memory, &expected, THE_END);
    gs_syntax_error *error = NEW(memory, gs_syntax_error, 1);
    *error = (gs_syntax_error){
        first_line, 1, wanted.position < length ? quoted(memory, tokens[wanted.position]) : THE_END,
        expected.at, expected.count};
    for (uint32_t i = 0; i < wanted.position; i++)
        pass_token(error, tokens[i]);
    return error;
}
