#include "support/reading.h"

batch *read_text(region *memory, gs_input input, const char *text)
{
    input.text = text;
    input.text_size = input.text_size ? input.text_size : strlen(text);
    token_settings settings = token_settings_agreed(memory, &input, NULL);
    return batch_read(memory, &input, tokeniser_new(memory, &settings), true);
}

const char *spelled_batch(region *memory, const batch *read)
{
    text_buffer text = {0};
    for_each (came, &read->arrivals)
        for (uint32_t i = 0; i < came->length; i++) {
            uint32_t word = read->tokens.at[came->first_token + i];
            vec_append(memory, &text, " / ", i ? 1 : text.count ? 3 : 0);
            vec_append(memory, &text, interner_bytes(read->words, word),
                       interner_size(read->words, word));
        }
    return region_copy(memory, text.at, text.count);
}

typedef struct {
    region *memory;
    gs_input input;
    const char *text;
} spelling;

static void spell(region *scratch, void *context)
{
    spelling *s = context;
    s->text = spelled_batch(s->memory, read_text(scratch, s->input, s->text));
}

const char *spelled_input(region *memory, gs_input input, const char *text)
{
    spelling s = {memory, input, text};
    gs_error error;
    if (region_try(memory, spell, &s, &error) == GS_OK)
        return s.text;
    return region_format(memory, "refused: %s", error.message);
}

const char *repeated(region *memory, const char *piece, size_t count)
{
    char *text = NEW(memory, char, count *strlen(piece) + 1), *end = text;
    while (count--)
        end = stpcpy(end, piece);
    return text;
}
