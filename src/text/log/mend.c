/* Logs are dirty, and nobody can clean one that is still being written. */
#include "text/limits.h"
#include "text/log/ascii.h"
#include "text/log/log.h"

enum { ESCAPE = 0x1b, BELL = 7 };

static bool is_printable_ascii(slice line)
{
    typedef signed char block __attribute__((vector_size(16)));
    block bytes, odd = {0};
    if (line.size < sizeof bytes)
        return false;
    for (size_t i = 0; i < line.size; i += sizeof bytes) {
        memcpy(&bytes, line.at + MIN(i, line.size - sizeof bytes), sizeof bytes);
        odd |= bytes < ' ';
    }
    uint64_t halves[2];
    memcpy(halves, &odd, sizeof halves);
    return !(halves[0] | halves[1]);
}

static bool is_between(char c, char lowest, char highest)
{
    return c >= lowest && c <= highest;
}

/* The end of the sequence whose escape character is just before `at`: ECMA-48, section 5. */
static size_t escape_end(slice line, size_t at)
{
    char kind = byte_at(line, at);
    if (kind == ']') {
        size_t end = at;
        while (end < line.size && line.at[end] != BELL && line.at[end] != ESCAPE)
            end++;
        return end == line.size ? at : end + (line.at[end] == BELL);
    }
    at += kind == '[';
    while (is_between(byte_at(line, at), ' ', kind == '[' ? '?' : '/'))
        at++;
    return at + is_between(byte_at(line, at), '0', '~');
}

slice log_mend(region *memory, slice line, text_buffer *mended, log_dirt *dirt)
{
    if (line.size <= MAX_LINE_BYTES && is_printable_ascii(line))
        return line;
    log_dirt found = {0};
    mended->count = 0;
    for (size_t at = 0, next = 0; at < line.size && !found.too_long; at = next) {
        UChar32 character;
        int32_t size = 0;
        U8_NEXT((const uint8_t *)line.at + at, size, (int32_t)MIN(line.size - at, U8_MAX_LENGTH),
                character);
        next = at + (size_t)size;
        slice kept = character < 0 ? slice_of("\ufffd") : slice_between(line, at, next);
        found.invalid_text |= character < 0;
        if (character == ESCAPE) {
            next = escape_end(line, next);
            found.colour_codes = 1;
        } else if (!character) {
            found.zero_bytes = 1;
        } else if (mended->count + kept.size > MAX_LINE_BYTES) {
            found.too_long = 1;
        } else {
            vec_append(memory, mended, kept.at, kept.size);
        }
    }
    dirt->zero_bytes += found.zero_bytes;
    dirt->colour_codes += found.colour_codes;
    dirt->invalid_text += found.invalid_text;
    dirt->too_long += found.too_long;
    return buffer_slice(mended);
}
