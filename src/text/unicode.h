/* Small tools for valid UTF-8, on ICU. */
#ifndef TEXT_UNICODE_H
#define TEXT_UNICODE_H

#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include "base/slice.h"

typedef VEC(UChar) unit_buffer;

/* Reads the character at `*offset`, and moves past it. */
static inline UChar32 next_character(slice text, size_t *offset)
{
    UChar32 character;
    U8_NEXT_UNSAFE(text.at, *offset, character);
    return character;
}

/* Reads the character before `*offset`, and moves onto it. */
static inline UChar32 previous_character(slice text, size_t *offset)
{
    UChar32 character;
    U8_PREV_UNSAFE(text.at, *offset, character);
    return character;
}

/* Each is 0 where there is none. */
static inline UChar32 character_at(slice text, size_t offset)
{
    return offset < text.size ? next_character(text, &offset) : 0;
}

static inline UChar32 character_before(slice text, size_t offset)
{
    return offset ? previous_character(text, &offset) : 0;
}

static inline bool is_one_of(UChar32 character, const char *ascii)
{
    return character > 0 && character < 0x80 && strchr(ascii, character);
}

/* White space, the ASCII separators, the zero-width space and the byte order mark. */
static inline bool is_separator(UChar32 character)
{
    if (character < 0x80)
        return character <= ' ' && (character >= 0x1c || (character >= '\t' && character <= '\r'));
    return u_isUWhiteSpace(character) || character == 0x200b || character == 0xfeff;
}

/* Fails if ICU did. */
void icu_check(region *memory, UErrorCode status);

bool is_ascii(slice text);
bool is_valid_utf8(slice text);
size_t count_characters(slice text);
slice trimmed(slice text);
/* The start of `text`, for a message. */
const char *excerpt(region *memory, slice text);
/* Whether two names differ only in letter case, normal form or surrounding space. */
bool names_match(region *memory, slice a, slice b);

/* Replaces `units` with the text in UTF-16. */
void to_utf16(region *memory, slice text, unit_buffer *units);
/* Appends the NFC of some UTF-16, using `scratch`. */
void append_nfc(region *memory, const UChar *units, size_t count, unit_buffer *scratch,
                text_buffer *text);

#endif
