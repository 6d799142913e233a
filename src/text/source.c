/* Lines are found in the bytes themselves, and then decoded, so that a fingerprint does not depend
 * on the encoding that was named. Only an encoding such as UTF-16 is first turned into UTF-8. */
#include "text/source.h"

#include <inttypes.h>
#include <strings.h>
#include <unicode/ucnv.h>

#include "text/limits.h"

enum {
    BLOCK = 1 << 16,
    LONGEST_MARK = 4, /* of byte order, in bytes */
    BYTE_ORDER_MARK = 0xfeff,
    UNDECODABLE = 0xdfff /* an unpaired surrogate, which no valid text holds */
};

static const char UTF8_MARK[] = "\xef\xbb\xbf";

typedef enum { AS_IT_IS, BY_LINE, BY_BLOCK } decoding;

struct source {
    region *memory;
    const char *label, *encoding;
    const char *undecodable, *too_long; /* the faults */
    size_t limit;                       /* of a line, in bytes */
    bool goes_by_mark;                  /* no encoding was named */
    bool skip_bad, keeps_line_ends, takes_any_bytes;
    byte_source *file; /* NULL for text in memory */
    slice unread_text;
    fingerprint *print; /* or NULL */
    UConverter *decoder;
    decoding decoded;

    text_buffer bytes;
    size_t start;                  /* of the next line */
    size_t next_feed, next_return; /* no such character lies between `start` and each */
    bool started, ended, after_return;
    uint64_t lines;
    text_buffer line; /* scratch */
    unit_buffer units;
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
    const char *dot = strrchr(unrotated_name(memory, source_name(input, index)), '.');
    return dot ? dot + 1 : "";
}

/* ---- Decoding ---- */

static void release(void *resource)
{
    ucnv_close(((source *)resource)->decoder);
}

/* Appends UTF-8, which is invalid where the bytes are. */
static void decode(source *from, slice bytes, bool is_last, text_buffer *text)
{
    const char *next = bytes.at, *end = bytes.at + bytes.size;
    vec_reserve(from->memory, &from->units, 2 * bytes.size + BLOCK);
    UChar *units = from->units.at, *filled = units;
    for (UErrorCode status = U_PARSE_ERROR; U_FAILURE(status);) {
        status = U_ZERO_ERROR;
        ucnv_toUnicode(from->decoder, &filled, units + from->units.room - 2, &next, end, NULL,
                       is_last, &status);
        if (status == U_BUFFER_OVERFLOW_ERROR || status == U_MEMORY_ALLOCATION_ERROR)
            icu_check(from->memory, status);
        if (U_FAILURE(status))
            *filled++ = UNDECODABLE;
    }
    size_t count = (size_t)(filled - units);
    vec_reserve(from->memory, text, text->count + count * U8_MAX_LENGTH + 1);
    for (size_t i = 0; i < count;) {
        UChar32 character;
        U16_NEXT(units, i, count, character);
        U8_APPEND_UNSAFE(text->at, text->count, character);
    }
}

static decoding decoding_of(source *from)
{
    UConverterType type = ucnv_getType(from->decoder);
    if (type == UCNV_UTF8)
        return AS_IT_IS;
    if (type != UCNV_SBCS && type != UCNV_MBCS && type != UCNV_LATIN_1 && type != UCNV_US_ASCII)
        return BY_BLOCK;
    decode(from, slice_of("\r\n"), true, &from->line);
    return slices_equal(buffer_slice(&from->line), slice_of("\r\n")) ? BY_LINE : BY_BLOCK;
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
    from->decoded = decoding_of(from);
    from->undecodable = region_format(
        from->memory, "invalid %s; name the file's encoding with --encoding, such as windows-1252",
        from->encoding);
}

/* With no mark, ICU takes the high byte to come first. Spaces and line ends show if it does. */
static void check_byte_order(const source *from, slice opening)
{
    UConverterType type = ucnv_getType(from->decoder);
    if ((type != UCNV_UTF16 && type != UCNV_UTF32) || !opening.size)
        return;
    size_t width = type == UCNV_UTF16 ? 2 : 4, high_first = 0, low_first = 0;
    for (const char *unit = opening.at; unit + width <= opening.at + opening.size; unit += width) {
        high_first += !unit[0] && unit[width - 1] > 0;
        low_first += unit[0] > 0 && !unit[width - 1];
    }
    if (high_first <= low_first)
        region_fail(from->memory, GS_INPUT,
                    "%s, line 1: there is no byte order mark%s; use --encoding UTF-%zuLE%s",
                    from->label, low_first ? ", and the text is little-endian" : "", 8 * width,
                    low_first ? "" : ", or BE");
}

/* Under another encoding than its byte order mark's, a file would decode to nonsense. */
static void check_byte_order_mark(source *from, slice opening)
{
    UErrorCode status = U_ZERO_ERROR;
    int32_t length;
    const char *marked =
        ucnv_detectUnicodeSignature(opening.at, (int32_t)opening.size, &length, &status);
    if (!marked || strcmp(marked, "UTF-7") == 0) { /* whose mark is plain ASCII */
        check_byte_order(from, opening);
        return;
    }
    if (from->goes_by_mark && strncmp(marked, "UTF-", strlen("UTF-")) == 0) {
        release(from);
        from->encoding = marked;
        open_decoder(from);
        return;
    }
    UChar units[2 * LONGEST_MARK];
    int32_t count =
        ucnv_toUChars(from->decoder, units, COUNT_OF(units), opening.at, length, &status);
    ucnv_resetToUnicode(from->decoder);
    if (U_FAILURE(status) || (count && units[0] != BYTE_ORDER_MARK))
        region_fail(from->memory, GS_INPUT,
                    "%s, line 1: the byte order mark is that of %s, not %s; use --encoding %s",
                    from->label, marked, from->encoding, marked);
}

/* ---- Opening ---- */

static void set_limit(source *from, size_t limit, const char *what)
{
    from->limit = limit;
    from->too_long = region_format(
        from->memory, "the %s is longer than the limit of %zu MiB; split it", what, limit >> 20);
}

source *source_open(region *memory, const gs_input *input, size_t index, wait_hook waiting)
{
    source *from = NEW(memory, source, 1);
    from->memory = memory;
    from->label = source_label(input, index);
    from->encoding = input->encoding ? input->encoding : "UTF-8";
    from->skip_bad = input->skip_bad;
    from->goes_by_mark = !input->encoding;
    set_limit(from, MAX_LINE_BYTES, "line");
    vec_reserve(memory, &from->bytes, 1);
    region_defer(memory, release, from);
    open_decoder(from);
    if (!input->path_count && input->text)
        from->unread_text = (slice){input->text, input->text_size};
    else
        from->file = bytes_open(memory, source_name(input, index), from->label, waiting);
    return from;
}

void source_keep_line_ends(source *from)
{
    from->keeps_line_ends = true;
    set_limit(from, MAX_LINE_BYTES, "sample");
    if (from->print) {
        from->print->is_whole = true;
        from->print->field = "(whole)";
    }
}

void source_allow_rows(source *from)
{
    set_limit(from, MAX_ROW_BYTES, "line");
}

void source_take_any_bytes(source *from)
{
    from->takes_any_bytes = true;
}

void source_take_print(source *from, fingerprint *print)
{
    from->print = print;
    if (from->file)
        bytes_keep_stamp(from->file, &print->stamp);
}

/* ---- Lines ---- */

static size_t read_block(source *from, char *block)
{
    if (from->file)
        return bytes_read(from->file, block, BLOCK);
    slice *text = &from->unread_text;
    size_t size = MIN(text->size, BLOCK);
    memcpy(block, text->at, size);
    *text = slice_between(*text, size, text->size);
    return size;
}

/* Drops the lines that were taken, and appends a block. */
static void refill(source *from)
{
    region_poll(from->memory);
    text_buffer *bytes = &from->bytes;
    if (from->start)
        memmove(bytes->at, bytes->at + from->start, bytes->count -= from->start);
    from->start = 0;
    from->next_feed = from->next_return = bytes->count;
    vec_reserve(from->memory, bytes, bytes->count + BLOCK + 1);
    slice block = {bytes->at + bytes->count, read_block(from, bytes->at + bytes->count)};
    if (!from->started)
        check_byte_order_mark(from, block);
    from->started = true;
    from->ended = !block.size;
    if (from->decoded == BY_BLOCK) /* which has read all the block before it writes over it */
        decode(from, block, from->ended, bytes);
    else
        bytes->count += block.size;
}

static size_t find_byte(const source *from, size_t *known, char wanted)
{
    const text_buffer *bytes = &from->bytes;
    *known = MAX(*known, from->start);
    if (*known < bytes->count && bytes->at[*known] != wanted) {
        const char *found = memchr(bytes->at + *known, wanted, bytes->count - *known);
        *known = found ? (size_t)(found - bytes->at) : bytes->count;
    }
    return *known;
}

/* The end of the bytes, if the line's end is not among them. */
static size_t find_line_end(source *from)
{
    if (from->keeps_line_ends)
        return from->bytes.count;
    if (from->after_return && from->start < from->bytes.count) {
        from->start += from->bytes.at[from->start] == '\n';
        from->after_return = false;
    }
    size_t feed = find_byte(from, &from->next_feed, '\n');
    size_t carriage_return = find_byte(from, &from->next_return, '\r');
    return MIN(feed, carriage_return);
}

/* A log that is truncated under its writer goes on after a hole of any size. */
static void shorten_hole(source *from)
{
    const text_buffer *bytes = &from->bytes;
    while (from->start + 1 < bytes->count && !bytes->at[from->start] && !bytes->at[from->start + 1])
        from->start++;
}

/* Reads on to the end of the line, but keeps little more of it than the limit. */
static size_t gather_line(source *from)
{
    for (;; refill(from)) {
        size_t end = find_line_end(from);
        if (from->takes_any_bytes)
            shorten_hole(from);
        if (end < from->bytes.count || from->ended)
            return end;
        if (end - from->start <= from->limit + sizeof UTF8_MARK)
            continue;
        /* Only a caller that goes on needs the end of a bad line, which may never come. */
        if (!from->takes_any_bytes &&
            (!from->skip_bad || memchr(from->bytes.at + from->start, 0, end - from->start)))
            return end;
        from->bytes.count = from->start + from->limit + sizeof UTF8_MARK + 1;
    }
}

static slice without_mark(slice text)
{
    while (text.size >= strlen(UTF8_MARK) && memcmp(text.at, UTF8_MARK, strlen(UTF8_MARK)) == 0)
        text = slice_between(text, strlen(UTF8_MARK), text.size);
    return text;
}

/* How many bytes at the start are UTF-8, and not zero. */
static size_t sound_prefix(slice text)
{
    const uint64_t ones = 0x0101010101010101, high_bits = 0x80 * ones;
    size_t size = 0;
    for (uint64_t word; size + sizeof word <= text.size; size += sizeof word) {
        memcpy(&word, text.at + size, sizeof word);
        if ((word | (word - ones)) & high_bits)
            break;
    }
    for (size_t next = size; next < text.size; size = next) {
        UChar32 character;
        U8_NEXT(text.at, next, text.size, character);
        if (character <= 0)
            break;
    }
    return size;
}

static void find_fault(const source *from, source_line *line)
{
    slice text = line->text;
    size_t sound = sound_prefix(text);
    if (sound == text.size && text.size <= from->limit)
        return;
    for (size_t i = 0; from->keeps_line_ends && i < sound; i++)
        line->number += text.at[i] == '\n';
    if (memchr(text.at, 0, text.size))
        region_fail(from->memory, GS_INPUT,
                    "%s, line %" PRIu64 ": a zero byte, so this is a binary file and not %s text; "
                    "if it is UTF-16 text, use --encoding UTF-16LE or UTF-16BE",
                    from->label, line->number, from->encoding);
    line->text = slice_of("");
    if (text.size <= from->limit)
        line->fault = from->undecodable;
    else
        line->fault = from->too_long;
}

bool source_next(source *from, source_line *line)
{
    size_t end = gather_line(from);
    bool unfinished = end == from->bytes.count;
    if (unfinished && (end == from->start || (from->file && bytes_will_come_again(from->file))))
        return false;
    slice text = without_mark((slice){from->bytes.at + from->start, end - from->start});
    from->after_return = !unfinished && from->bytes.at[end] == '\r';
    from->bytes.at[end] = '\0';
    from->start = end + !unfinished;
    if (from->print)
        fingerprint_add(from->print, text.at, MIN(text.size, from->limit), unfinished);
    if (from->decoded == BY_LINE) {
        from->line.count = 0;
        decode(from, text, true, &from->line);
        from->line.at[from->line.count] = '\0';
        text = without_mark(buffer_slice(&from->line));
    }
    *line = (source_line){text, ++from->lines, NULL, text};
    if (!from->takes_any_bytes)
        find_fault(from, line);
    return true;
}
