/* Spells out the characters that a terminal would obey. */
#include <stdlib.h>
#include <string.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include "cli/output.h"
#include "cli/verb.h"

/* Controls, line separators, and the overrides that reorder the text around them. */
static bool is_harmful(UChar32 c)
{
    return c < ' ' || (c >= 0x7f && c <= 0x9f) || (c >= 0x2028 && c <= 0x202e) ||
           (c >= 0x2066 && c <= 0x2069);
}

/* Negative for an invalid byte, which is passed alone. */
static UChar32 next_character(const char *text, size_t *at, size_t size)
{
    size_t start = *at;
    UChar32 c;
    U8_NEXT((const uint8_t *)text, *at, size, c);
    if (c < 0)
        *at = start + 1;
    return c;
}

static void spell_as_text(FILE *to, UChar32 c, unsigned char first_byte)
{
    if (c == '\n' || c == '\t' || c == '\r')
        fputs(c == '\n' ? "\\n" : c == '\t' ? "\\t" : "\\r", to);
    else if (c < 0x80)
        fprintf(to, "\\x%02x", first_byte);
    else
        fprintf(to, "\\u%04x", (unsigned)c);
}

static void spell_as_json(FILE *to, UChar32 c, unsigned char first_byte)
{
    fprintf(to, "\\u%04x", c < 0 ? first_byte : (unsigned)c);
}

/* Some of the printable ASCII that the text starts with, found eight bytes at a time. */
static size_t printable_prefix(const char *text, size_t size)
{
    const uint64_t ones = UINT64_MAX / 255;
    size_t at = 0;
    for (uint64_t bytes; size - at >= sizeof bytes; at += sizeof bytes) {
        memcpy(&bytes, text + at, sizeof bytes);
        if (((bytes - ones * ' ') | (bytes + ones) | bytes) & ones * 0x80)
            break;
    }
    return at;
}

static void write_spelled(FILE *to, const char *text, size_t size, const char *kept,
                          void (*spell)(FILE *to, UChar32 c, unsigned char first_byte))
{
    size_t written = 0;
    for (size_t at = 0; at < size;) {
        size_t start = at += printable_prefix(text + at, size - at);
        if (at == size)
            break;
        UChar32 c = next_character(text, &at, size);
        if (!is_harmful(c) || (c > 0 && c < ' ' && strchr(kept, c)))
            continue;
        fwrite(text + written, 1, start - written, to);
        spell(to, c, (unsigned char)text[start]);
        written = at;
    }
    fwrite_unlocked(text + written, 1, size - written, to);
}

void write_harmless(FILE *to, const char *text, size_t size, const char *kept)
{
    write_spelled(to, text, size, kept, spell_as_text);
}

void write_json(FILE *to, const char *json, size_t size)
{
    write_spelled(to, json, size, "\n", spell_as_json);
}

char *harmless_copy(const char *text, size_t size, const char *kept)
{
    size_t plain = printable_prefix(text, size);
    while (plain < size && text[plain] >= ' ' && text[plain] < 0x7f)
        plain++;
    if (plain == size)
        return allocated(strndup(text, size));
    char *copy = NULL;
    size_t copy_size;
    FILE *stream = allocated(open_memstream(&copy, &copy_size));
    write_harmless(stream, text, size, kept);
    bool failed = ferror(stream);
    return allocated(fclose(stream) || failed ? NULL : copy);
}

static size_t character_width(UChar32 c)
{
    if (c < 0x80)
        return 1;
    if (U_GET_GC_MASK(c) & (U_GC_MN_MASK | U_GC_ME_MASK | U_GC_CF_MASK))
        return 0;
    int32_t width = u_getIntPropertyValue(c, UCHAR_EAST_ASIAN_WIDTH);
    return width == U_EA_WIDE || width == U_EA_FULLWIDTH ? 2 : 1;
}

size_t display_width(const char *text)
{
    size_t width = 0;
    for (size_t at = 0, size = strlen(text); at < size;)
        width += character_width((unsigned char)text[at] < 0x80 ? text[at++]
                                                                : next_character(text, &at, size));
    return width;
}
