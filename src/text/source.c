#include "text/source.h"

#include <inttypes.h>
#include <strings.h>
#include <unicode/ucnv.h>

#include "text/limits.h"

enum {
    BLOCK = 1 << 15, /* bytes read, and units decoded, at a time */
    BYTE_ORDER_MARK = 0xfeff,
    UNDECODABLE = 0xdfff /* an unpaired surrogate, which no valid text holds */
};

struct source {
    region *memory;
    const char *label, *encoding;
    bool skip_bad;
    byte_source *file; /* NULL for text in memory */
    slice unread_text;
    UConverter *decoder;

    char block[BLOCK];
    const char *bytes, *bytes_end; /* read, not yet decoded */
    bool bytes_ended;
    UChar units[BLOCK + 2];
    size_t next_unit, unit_count; /* decoded, not yet in a line */
    bool units_ended;

    text_buffer line;
    uint64_t lines;
    bool after_return, keeps_line_ends;
    const char *undecodable, *too_long; /* the faults */
};

size_t source_count(const gs_input *input)
{
    return MAX(input->path_count, 1);
}

const char *source_name(const gs_input *input, size_t index)
{
    return input->path_count ? input->paths[index] : input->text ? "(text)" : "-";
}

const char *source_label(const gs_input *input, size_t index)
{
    const char *name = source_name(input, index);
    return strcmp(name, "-") == 0 ? "standard input" : name;
}

const char *source_extension(region *memory, const gs_input *input, size_t index)
{
    char *name = region_format(memory, "%s", source_name(input, index));
    char *dot = strrchr(name, '.');
    if (dot && strcasecmp(dot, ".gz") == 0) {
        *dot = '\0';
        dot = strrchr(name, '.');
    }
    return dot ? dot + 1 : "";
}

static void release(void *resource)
{
    ucnv_close(((source *)resource)->decoder);
}

static void open_decoder(source *from)
{
    UErrorCode status = U_ZERO_ERROR;
    from->decoder = ucnv_open(from->encoding, &status);
    if (U_FAILURE(status) && status != U_MEMORY_ALLOCATION_ERROR)
        region_fail(from->memory, GS_USAGE,
                    "unknown encoding '%s'; use a name such as UTF-8, UTF-16, windows-1252 or "
                    "Shift_JIS",
                    from->encoding);
    ucnv_setToUCallBack(from->decoder, UCNV_TO_U_CALLBACK_STOP, NULL, NULL, NULL, &status);
    icu_check(from->memory, status);
}

source *source_open(region *memory, const gs_input *input, size_t index, wait_hook before_wait)
{
    source *from = NEW(memory, source, 1);
    from->memory = memory;
    from->label = source_label(input, index);
    from->encoding = input->encoding ? input->encoding : "UTF-8";
    from->skip_bad = input->skip_bad;
    from->bytes = from->bytes_end = from->block;
    from->undecodable = region_format(
        memory, "invalid %s; name the file's encoding with --encoding, such as windows-1252",
        from->encoding);
    from->too_long = region_format(memory, "the line is longer than the limit of %d MiB; split it",
                                   MAX_LINE_BYTES >> 20);
    region_defer(memory, release, from);
    open_decoder(from);
    if (!input->path_count && input->text)
        from->unread_text = (slice){input->text, input->text_size};
    else
        from->file = bytes_open(memory, source_name(input, index), from->label, before_wait);
    return from;
}

void source_keep_line_ends(source *from)
{
    from->keeps_line_ends = true;
    from->too_long = region_format(
        from->memory, "the file is longer than the limit of %d MiB for a sample; use smaller ones",
        MAX_LINE_BYTES >> 20);
}

static size_t read_text(source *from)
{
    slice *text = &from->unread_text;
    size_t size = MIN(text->size, BLOCK);
    memcpy(from->block, text->at, size);
    *text = slice_between(*text, size, text->size);
    return size;
}

/* Under another encoding than its byte order mark's, a file would decode to nonsense. */
static void check_byte_order_mark(source *from, size_t size)
{
    UErrorCode status = U_ZERO_ERROR;
    int32_t length;
    const char *marked = ucnv_detectUnicodeSignature(from->block, (int32_t)size, &length, &status);
    if (!marked || strcmp(marked, "UTF-7") == 0) /* whose mark is plain ASCII */
        return;
    int32_t count = ucnv_toUChars(from->decoder, from->units, BLOCK, from->block, length, &status);
    ucnv_resetToUnicode(from->decoder);
    if (U_FAILURE(status) || (count && from->units[0] != BYTE_ORDER_MARK))
        region_fail(from->memory, GS_INPUT,
                    "%s, line 1: the byte order mark is that of %s, not %s; use --encoding %s",
                    from->label, marked, from->encoding, marked);
}

static void read_block(source *from)
{
    region_poll(from->memory);
    size_t size = from->file ? bytes_read(from->file, from->block, BLOCK) : read_text(from);
    if (from->bytes_end == from->block) /* the first block */
        check_byte_order_mark(from, size);
    from->bytes = from->block;
    from->bytes_end = from->block + size;
    from->bytes_ended = size == 0;
}

/* Refills `units`, after any first half of a surrogate pair that is left there. */
static void decode_block(source *from)
{
    if (from->bytes == from->bytes_end && !from->bytes_ended)
        read_block(from);
    UChar *end = from->units;
    if (from->next_unit < from->unit_count)
        *end++ = from->units[from->next_unit];
    UErrorCode status = U_ZERO_ERROR;
    ucnv_toUnicode(from->decoder, &end, from->units + BLOCK, &from->bytes, from->bytes_end, NULL,
                   from->bytes_ended, &status);
    if (U_FAILURE(status) && status != U_BUFFER_OVERFLOW_ERROR) {
        *end++ = UNDECODABLE;
        *end++ = UNDECODABLE; /* the first could complete a pair */
    }
    from->units_ended = from->bytes_ended && status != U_BUFFER_OVERFLOW_ERROR;
    from->next_unit = 0;
    from->unit_count = (size_t)(end - from->units);
}

/* Whether a whole character is waiting. */
static bool fill_units(source *from)
{
    for (;;) {
        size_t left = from->unit_count - from->next_unit;
        if (from->units_ended || left > 1 || (left && !U16_IS_LEAD(from->units[from->next_unit])))
            return left > 0;
        decode_block(from);
    }
}

/* Copies the waiting ASCII that needs no attention, which is most text. */
static void take_plain_units(source *from)
{
    const UChar *unit = from->units + from->next_unit, *end = from->units + from->unit_count;
    vec_reserve(from->memory, &from->line, from->line.count + (size_t)(end - unit) + U8_MAX_LENGTH);
    char *out = from->line.at + from->line.count;
    while (unit < end && *unit >= ' ' && *unit < 0x80)
        *out++ = (char)*unit++;
    from->line.count = (size_t)(out - from->line.at);
    from->next_unit = (size_t)(unit - from->units);
}

/* Adds one character and the plain ones after it to the line. False at the line's end. */
static bool take_characters(source *from, source_line *line)
{
    UChar32 character;
    U16_NEXT(from->units, from->next_unit, from->unit_count, character);
    from->after_return = character == '\r';
    if (!from->keeps_line_ends && (character == '\n' || character == '\r'))
        return false;
    line->number += character == '\n';
    if (character == 0)
        region_fail(from->memory, GS_INPUT,
                    "%s, line %" PRIu64 ": a zero byte, so this is a binary file and not %s text; "
                    "if it is UTF-16 text, use --encoding UTF-16LE or UTF-16BE",
                    from->label, line->number, from->encoding);
    vec_reserve(from->memory, &from->line, from->line.count + U8_MAX_LENGTH);
    if (U_IS_SURROGATE(character))
        line->fault = from->undecodable;
    else if (character != BYTE_ORDER_MARK || from->line.count)
        U8_APPEND_UNSAFE(from->line.at, from->line.count, character);
    take_plain_units(from);
    if (from->line.count > MAX_LINE_BYTES)
        line->fault = from->too_long;
    if (line->fault)
        from->line.count = 0;
    /* Only a caller that goes on needs the end of a bad line, which may never come. */
    return !line->fault || from->skip_bad;
}

bool source_next(source *from, source_line *line)
{
    if (from->after_return && fill_units(from) && from->units[from->next_unit] == '\n')
        from->next_unit++;
    from->after_return = false;
    if (!fill_units(from))
        return false;
    *line = (source_line){.number = ++from->lines};
    from->line.count = 0;
    while (take_characters(from, line) && fill_units(from))
        ;
    vec_push(from->memory, &from->line, '\0');
    line->text = (slice){from->line.at, from->line.count - 1};
    return true;
}
