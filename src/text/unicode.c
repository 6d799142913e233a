#include "text/unicode.h"

#include <unicode/unorm2.h>
#include <unicode/ustring.h>

#include "text/limits.h"

/* Unicode's bounds on growth. */
enum { BYTES_PER_UNIT = 3, NFC_GROWTH = 3 };

void icu_check(region *memory, UErrorCode status)
{
    if (status == U_MEMORY_ALLOCATION_ERROR)
        region_out_of_memory(memory);
    if (U_FAILURE(status))
        region_fail(memory, GS_IO, "ICU failed with %s; check its installation",
                    u_errorName(status));
}

bool is_ascii(slice text)
{
    uint64_t seen = 0, bytes;
    size_t at = 0;
    for (; text.size - at >= sizeof bytes; at += sizeof bytes, seen |= bytes)
        memcpy(&bytes, text.at + at, sizeof bytes);
    for (; at < text.size; at++)
        seen |= (unsigned char)text.at[at];
    return !(seen & UINT64_MAX / 255 * 0x80);
}

bool is_valid_utf8(slice text)
{
    UErrorCode status = U_ZERO_ERROR;
    u_strFromUTF8(NULL, 0, NULL, text.at, (int32_t)text.size, &status);
    return status != U_INVALID_CHAR_FOUND;
}

size_t count_characters(slice text)
{
    size_t count = 0;
    for (size_t i = 0; i < text.size; i++)
        count += !U8_IS_TRAIL(text.at[i]);
    return count;
}

slice trimmed(slice text)
{
    size_t start = 0, end = text.size;
    while (start < end && is_separator(character_at(text, start)))
        next_character(text, &start);
    while (start < end && is_separator(character_before(text, end)))
        previous_character(text, &end);
    return slice_between(text, start, end);
}

const char *excerpt(region *memory, slice text)
{
    size_t size = MIN(text.size, MAX_EXCERPT_BYTES);
    while (size && size < text.size && U8_IS_TRAIL(text.at[size]))
        size--;
    return region_format(memory, "%.*s%s", (int)size, text.at, size < text.size ? "..." : "");
}

bool names_match(region *memory, slice a, slice b)
{
    unit_buffer first = {0}, second = {0};
    to_utf16(memory, trimmed(a), &first);
    to_utf16(memory, trimmed(b), &second);
    UErrorCode status = U_ZERO_ERROR;
    bool equal = MAX(a.size, b.size) <= MAX_TOKEN_BYTES &&
                 unorm_compare(first.at, (int32_t)first.count, second.at, (int32_t)second.count,
                               U_COMPARE_IGNORE_CASE, &status) == 0;
    icu_check(memory, status);
    vec_free(&first);
    vec_free(&second);
    return equal;
}

void to_utf16(region *memory, slice text, unit_buffer *units)
{
    vec_reserve(memory, units, text.size + 1);
    UErrorCode status = U_ZERO_ERROR;
    int32_t count;
    u_strFromUTF8(units->at, (int32_t)text.size + 1, &count, text.at, (int32_t)text.size, &status);
    icu_check(memory, status);
    units->count = (size_t)count;
}

static void append_utf8(region *memory, const UChar *units, size_t count, text_buffer *text)
{
    size_t room = BYTES_PER_UNIT * count + 1;
    vec_reserve(memory, text, text->count + room);
    UErrorCode status = U_ZERO_ERROR;
    int32_t size;
    u_strToUTF8(text->at + text->count, (int32_t)room, &size, units, (int32_t)count, &status);
    icu_check(memory, status);
    text->count += (size_t)size;
}

void append_nfc(region *memory, const UChar *units, size_t count, unit_buffer *scratch,
                text_buffer *text)
{
    size_t room = NFC_GROWTH * count + 1;
    vec_reserve(memory, scratch, room);
    UErrorCode status = U_ZERO_ERROR;
    const UNormalizer2 *nfc = unorm2_getNFCInstance(&status);
    int32_t length =
        unorm2_normalize(nfc, units, (int32_t)count, scratch->at, (int32_t)room, &status);
    icu_check(memory, status);
    append_utf8(memory, scratch->at, (size_t)length, text);
}
