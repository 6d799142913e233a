/* Running text. Blank lines end paragraphs; a paragraph is unwrapped, then split by ICU. */
#include "text/breaker.h"
#include "text/limits.h"
#include "text/reader.h"
#include "text/words.h"

/* A paragraph is split as it comes, this many bytes at a time, since it may be a whole file. */
enum { SPLIT_EVERY = 1 << 16 };

typedef struct {
    size_t offset;
    uint64_t number;
} line_start;

typedef struct {
    reader *from;
    breaker *sentences;
    text_buffer text; /* of the paragraph, less the sentences already added */
    VEC(line_start) lines;
    size_t split_at; /* the size at which to split next */
} paragraph;

/* Chinese, Japanese and Thai wrap between letters, with no space to restore. */
static bool wraps_without_space(UChar32 character)
{
    int width = u_getIntPropertyValue(character, UCHAR_EAST_ASIAN_WIDTH);
    return u_getIntPropertyValue(character, UCHAR_LINE_BREAK) == U_LB_COMPLEX_CONTEXT ||
           ((width == U_EA_WIDE || width == U_EA_FULLWIDTH) &&
            u_getIntPropertyValue(character, UCHAR_HANGUL_SYLLABLE_TYPE) == U_HST_NOT_APPLICABLE);
}

static bool needs_space(slice before, slice after)
{
    size_t end = before.size;
    UChar32 last = previous_character(before, &end), first = character_at(after, 0);
    if (last == '-' && u_isalnum(character_before(before, end)) && u_isalnum(first))
        return false;
    return !wraps_without_space(last) || !wraps_without_space(first);
}

static void add_line(paragraph *p, slice line, uint64_t number)
{
    region *memory = p->from->memory;
    if (p->text.count && needs_space(buffer_slice(&p->text), line))
        vec_push(memory, &p->text, ' ');
    vec_push(memory, &p->lines, (line_start){p->text.count, number});
    vec_append(memory, &p->text, line.at, line.size);
}

/* In lower case it is more often a unit, as in: 5 mg. */
static bool ends_in_title(slice text)
{
    return u_isupper(character_at(text, text.size - title_size(text)));
}

static bool starts_with_capital(slice sentence)
{
    UChar32 character = 0;
    for (size_t next = 0; next < sentence.size && !u_isalpha(character);)
        character = next_character(sentence, &next);
    return u_isupper(character);
}

/* ICU also breaks after titles, inside a URL's query, and inside: "Why?" she asked. */
static bool is_sentence_end(slice text, size_t start, size_t boundary)
{
    slice sentence = trimmed(slice_between(text, start, boundary));
    bool in_query =
        text.at[boundary - 1] == '?' && !wraps_without_space(character_at(text, boundary));
    return !ends_in_title(sentence) && !in_query &&
           !(u_islower(character_at(text, boundary)) && starts_with_capital(sentence));
}

static void drop_before(paragraph *p, size_t offset, size_t line)
{
    memmove(p->text.at, p->text.at + offset, p->text.count -= offset);
    p->lines.count = p->text.count ? p->lines.count - line : 0;
    memmove(p->lines.at, p->lines.at + line, p->lines.count * sizeof *p->lines.at);
    for_each (start, &p->lines)
        start->offset -= MIN(start->offset, offset);
    p->split_at = 2 * p->text.count + SPLIT_EVERY;
}

/* Adds the paragraph's sentences; the last one only if it is known to be `whole`. */
static void split(paragraph *p, bool whole)
{
    if (!p->text.count)
        return;
    slice text = buffer_slice(&p->text);
    size_t start = 0, line = 0;
    breaker_aim(p->sentences, p->from->memory, text);
    for (size_t end; (end = breaker_next(p->sentences));) {
        if (end == text.size ? !whole : !is_sentence_end(text, start, end))
            continue;
        reader_add(p->from, (found_sentence){trimmed(slice_between(text, start, end)),
                                             .line = p->lines.at[line].number});
        start = end;
        while (line + 1 < p->lines.count && p->lines.at[line + 1].offset <= start)
            line++;
    }
    drop_before(p, start, line);
}

void read_prose(reader *r)
{
    paragraph p = {r, breaker_new(r->memory, UBRK_SENTENCE, "en@ss=standard"),
                   .split_at = SPLIT_EVERY};
    for (source_line line; reader_next(r, &line);) {
        slice text = trimmed(line.text);
        if (text.size)
            add_line(&p, text, line.number);
        if (!text.size || p.text.count >= p.split_at)
            split(&p, !text.size || p.text.count > 2 * MAX_LINE_BYTES);
    }
    split(&p, true);
}
