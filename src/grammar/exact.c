#include "grammar/exact.h"

#include <unicode/uchar.h>
#include <unicode/utf8.h>

static const struct {
    UChar32 space, picture;
} PICTURES[] = {{' ', U'␣'}, {'\n', U'↵'}, {'\t', U'⇥'}, {'\r', U'␍'}, {'\f', U'␌'}, {'\v', U'␋'}};

/* Each gives other characters back as they are. */
static UChar32 picture_of(UChar32 character)
{
    for (size_t i = 0; i < COUNT_OF(PICTURES) && character <= ' '; i++)
        if (PICTURES[i].space == character)
            return PICTURES[i].picture;
    return character;
}

static UChar32 pictured_by(UChar32 character)
{
    for (size_t i = 0; i < COUNT_OF(PICTURES) && character >= 0x80; i++)
        if (PICTURES[i].picture == character)
            return PICTURES[i].space;
    return character;
}

word_kind kind_of_character(int32_t character)
{
    if (picture_of(character) != character)
        return WORD_OF_SPACE;
    return character == '_' || U_GET_GC_MASK(character) & (U_GC_L_MASK | U_GC_M_MASK | U_GC_N_MASK)
               ? WORD_OF_LETTERS
               : WORD_OF_A_MARK;
}

word_kind kind_of_word(const char *word)
{
    return kind_of_character(exact_next(&word));
}

int32_t exact_next(const char **word)
{
    UChar32 character, escaped;
    size_t size = 0;
    U8_NEXT_UNSAFE(*word, size, character);
    *word += character ? size : 0;
    if (character != '\\')
        return pictured_by(character);
    size = 0;
    U8_NEXT_UNSAFE(*word, size, escaped);
    if (pictured_by(escaped) == escaped)
        return character;
    *word += size;
    return escaped;
}

static void append_character(region *memory, UChar32 character, text_buffer *text)
{
    vec_reserve(memory, text, text->count + U8_MAX_LENGTH);
    U8_APPEND_UNSAFE(text->at, text->count, character);
}

void append_exact_word(region *memory, const char *token, size_t size, text_buffer *word)
{
    for (size_t next = 0; next < size;) {
        UChar32 character;
        U8_NEXT_UNSAFE(token, next, character);
        if (pictured_by(character) != character)
            vec_push(memory, word, '\\');
        append_character(memory, picture_of(character), word);
    }
}

void append_exact_text(region *memory, const char *word, text_buffer *text)
{
    for (UChar32 character; (character = exact_next(&word));)
        append_character(memory, character, text);
}
