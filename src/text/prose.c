/* Running text. Blank lines end paragraphs; a paragraph is unwrapped, then split by ICU. */
#include "base/table.h"
#include "text/breaker.h"
#include "text/limits.h"
#include "text/reader.h"
#include "text/words.h"

/* No list says which words are names or titles, so the text's own use of them does. */
enum { IN_LOWER_CASE = 1, WITHOUT_DOT = 2, BEFORE_NAME = 4, OPENS_SENTENCE = 8 };
enum { LONGEST_TITLE = 4 }; /* in letters */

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
    table *uses;     /* by a hash of each word so far, in lower case: how it has been written */
    size_t noted;    /* the text's words up to here are among them */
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

/* The next run of letters from `*offset`, which moves past it. Empty if there is none. */
static slice next_word(slice text, size_t *offset)
{
    while (*offset < text.size && !u_isalpha(character_at(text, *offset)))
        next_character(text, offset);
    size_t start = *offset;
    while (u_isalpha(character_at(text, *offset)))
        next_character(text, offset);
    return slice_between(text, start, *offset);
}

static uint64_t key_of(slice word)
{
    size_t rest = 0;
    UChar32 first = word.size ? u_tolower(next_character(word, &rest)) : 0;
    return hash_bytes(word.at + rest, word.size - rest, (uint64_t)first);
}

static void note_words(paragraph *p, size_t end)
{
    slice text = slice_between(buffer_slice(&p->text), 0, end);
    for (slice word; p->noted < end && (word = next_word(text, &p->noted)).size;)
        *table_at(p->uses, key_of(word)) |= u_islower(character_at(word, 0))      ? IN_LOWER_CASE
                                            : character_at(text, p->noted) != '.' ? WITHOUT_DOT
                                                                                  : 0;
}

static bool has_lower_case_word(slice text)
{
    size_t offset = 0;
    for (slice word; (word = next_word(text, &offset)).size;)
        if (u_islower(character_at(word, 0)))
            return true;
    return false;
}

/* A short word with a capital, such as Gen or Tom, before the sentence's closing dot; or empty. */
static slice closing_short_word(slice sentence)
{
    size_t end = sentence.size - (character_before(sentence, sentence.size) == '.'), start = end;
    for (size_t letters = 1;
         letters < LONGEST_TITLE && u_islower(character_before(sentence, start)); letters++)
        previous_character(sentence, &start);
    bool is_shaped = end < sentence.size && start + 1 < end && start &&
                     u_isupper(previous_character(sentence, &start)) &&
                     !u_isalnum(character_before(sentence, start));
    return slice_between(sentence, is_shaped ? start : end, end);
}

/* Whether the sentence's last word is an initial or a title, and `rest` goes on with a name. */
static bool runs_into_name(paragraph *p, slice sentence, slice rest)
{
    size_t offset = 0, title = title_size(sentence);
    slice next = next_word(rest, &offset);
    int64_t next_use = table_get(p->uses, key_of(next), 0);
    bool is_name = next.at == rest.at && u_islower(character_before(next, next.size)) &&
                   !(next_use & IN_LOWER_CASE);
    /* In lower case it is more often a unit, as in: 5 mg. */
    slice before = slice_between(sentence, 0, sentence.size - title);
    if (title && u_isupper(character_at(sentence, before.size))) {
        bool is_lone_letter = title == strlen("B.") &&
                              character_before(before, before.size) == ' ' &&
                              u_isalpha(character_before(before, before.size - 1));
        return !is_lone_letter || is_name || !(next_use & OPENS_SENTENCE) || next.size <= 1;
    }
    slice word = closing_short_word(sentence);
    int64_t use = table_get(p->uses, key_of(word), 0);
    if (!word.size || !is_name || use & (IN_LOWER_CASE | WITHOUT_DOT))
        return false;
    /* A sentence has more than names in it, unless it is one word such as "Yes." */
    bool leaves_fragment = word.at > sentence.at &&
                           (!has_lower_case_word(sentence) || character_at(rest, offset) == '.');
    if (leaves_fragment)
        *table_at(p->uses, key_of(word)) |= BEFORE_NAME;
    return leaves_fragment || use & BEFORE_NAME;
}

static bool starts_with_capital(slice sentence)
{
    UChar32 character = 0;
    for (size_t next = 0; next < sentence.size && !u_isalpha(character);)
        character = next_character(sentence, &next);
    return u_isupper(character);
}

/* ICU also breaks after titles, inside a URL's query, and inside: "Why?" she asked. */
static bool is_sentence_end(paragraph *p, size_t start, size_t boundary)
{
    note_words(p, boundary);
    slice text = buffer_slice(&p->text);
    slice sentence = trimmed(slice_between(text, start, boundary));
    bool in_query =
        text.at[boundary - 1] == '?' && !wraps_without_space(character_at(text, boundary));
    return !runs_into_name(p, sentence, slice_between(text, boundary, text.size)) && !in_query &&
           !(u_islower(character_at(text, boundary)) && starts_with_capital(sentence));
}

static void drop_before(paragraph *p, size_t offset, size_t line)
{
    memmove(p->text.at, p->text.at + offset, p->text.count -= offset);
    p->lines.count = p->text.count ? p->lines.count - line : 0;
    memmove(p->lines.at, p->lines.at + line, p->lines.count * sizeof *p->lines.at);
    for_each (start, &p->lines)
        start->offset -= MIN(start->offset, offset);
    p->noted -= MIN(p->noted, offset);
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
        if (end == text.size ? !whole : !is_sentence_end(p, start, end))
            continue;
        note_words(p, end);
        *table_at(p->uses, key_of(next_word(text, &(size_t){start}))) |= OPENS_SENTENCE;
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
                   .split_at = SPLIT_EVERY, .uses = table_new(r->memory)};
    for (source_line line; reader_next(r, &line);) {
        slice text = trimmed(line.text);
        if (text.size)
            add_line(&p, text, line.number);
        if (!text.size || p.text.count >= p.split_at)
            split(&p, !text.size || p.text.count > 2 * MAX_LINE_BYTES);
    }
    split(&p, true);
}
