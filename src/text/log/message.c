/* A value is what no programmer would have typed into a message: a number, an address, a path, a
 * time. What may be either, such as ssh2 or java.io.File, stays a word for the learner to judge. */
#include "text/log/message.h"

#include "text/log/ascii.h"
#include "text/log/time.h"

enum {
    MOST_TOKENS = 256,     /* the rest of a longer message is one value: it is a dump */
    LONGEST_WORD = 128,    /* in bytes */
    DIGITS_IN_A_NAME = 2,  /* ssh2, utf16 */
    SHORTEST_HEX_WORD = 8, /* ffffffff */
    LONGEST_HEX_GROUP = 4, /* of an IPv6 or MAC address */
    FIRST_WIDE_BYTE = 0xe2 /* from here on come punctuation, and scripts that use no spaces */
};

static bool is_mark(char c)
{
    static const bool marks[256] = {
        ['='] = 1, [','] = 1, [';'] = 1, [':'] = 1, ['('] = 1,  [')'] = 1, ['['] = 1, [']'] = 1,
        ['{'] = 1, ['}'] = 1, ['<'] = 1, ['>'] = 1, ['\''] = 1, ['"'] = 1, ['|'] = 1, ['`'] = 1};
    return marks[(unsigned char)c];
}

static size_t without_closing(slice text, size_t start, size_t end, const char *closing)
{
    size_t kept = end;
    while (kept > start && is_one_of(text.at[kept - 1], closing))
        kept--;
    return kept > start ? kept : end;
}

/* The end of an arrow or a row of dots, which set two things apart as a mark does; else `at`. */
static size_t leader_end(slice text, size_t at)
{
    size_t end = at;
    if (text.at[at] == '-')
        return byte_at(text, at + 1) == '>' ? at + 2 : at;
    while (byte_at(text, end) == '.' && end - at < LONGEST_WORD)
        end++;
    return end - at > 1 && byte_at(text, end) != '/' ? end : at;
}

/* The end of a run without spaces or marks, less any full stop. */
static size_t word_end(slice text, size_t start)
{
    bool wide = (unsigned char)byte_at(text, start) >= FIRST_WIDE_BYTE;
    size_t end = start;
    while (end < text.size) {
        char c = text.at[end], after = byte_at(text, end + 1);
        size_t next = end + 1;
        if (((unsigned char)c >= FIRST_WIDE_BYTE) != wide || is_blank(c) ||
            leader_end(text, end) > end ||
            (c == '#' && end > start && is_letter(text.at[end - 1]) && is_digit(after)))
            break;
        if (c & 0x80) {
            next = end;
            if (is_separator(next_character(text, &next)))
                break;
        } else if (is_mark(c)) {
            bool inside = end > start && is_letter(text.at[end - 1]);
            if (inside && c == ':' && after == ':' && is_letter(byte_at(text, end + 2)))
                next++;
            else if (!inside || c != '\'' || !is_letter(after))
                break;
        }
        end = next;
    }
    return without_closing(text, start, end, ".!?");
}

static bool is_value(slice word)
{
    size_t digits = 0, numbers = 0, letters = 0, hex = 0, slashes = 0;
    bool attached = true;
    for (size_t i = 0; i < word.size; i++) {
        char c = word.at[i];
        if (is_digit(c) && !(i && is_digit(word.at[i - 1]))) {
            numbers++;
            attached &= i && is_letter(word.at[i - 1]);
        }
        digits += is_digit(c);
        letters += is_letter(c);
        hex += is_hex(c);
        slashes += c == '/' || c == '\\';
    }
    if (digits)
        return numbers > 1 || digits > DIGITS_IN_A_NAME || !attached || letters < 2 || slashes ||
               hex == word.size || word.size > LONGEST_WORD;
    if (slashes && (slashes > 1 ? letters > 0
                                : is_one_of(word.at[0], "/.~") || memchr(word.at, '.', word.size)))
        return true;
    return word.size > LONGEST_WORD || (hex == word.size && hex >= SHORTEST_HEX_WORD);
}

static size_t address_end(slice text, size_t start)
{
    size_t end = start;
    while (end < text.size && !is_blank(text.at[end]) && !is_one_of(text.at[end], "\"'<>)]}"))
        end++;
    return without_closing(text, start, end, ".,;:");
}

/* The end of groups of hex digits between colons; 0 if there are too few to be sure. */
static size_t hex_groups_end(slice text, size_t start)
{
    size_t end = start, colons = 0, group = 0;
    for (; is_hex(byte_at(text, end)) || byte_at(text, end) == ':'; end++) {
        colons += text.at[end] == ':';
        group = text.at[end] == ':' ? 0 : group + 1;
        if (group > LONGEST_HEX_GROUP || end - start > LONGEST_WORD)
            return 0;
    }
    char after = byte_at(text, end);
    if (colons < 2 || end - start == colons || is_letter(after) ||
        (after == '.' && is_digit(byte_at(text, end + 1))))
        return 0;
    return without_closing(text, start, end, ":");
}

static bool is_host(slice word)
{
    size_t dots = 0, capitals = 0;
    for (size_t i = 0; i < word.size; i++) {
        dots += word.at[i] == '.';
        capitals += is_upper(word.at[i]);
    }
    return dots > 1 || (dots && !capitals);
}

/* The end of the value that begins with the word from `start` to `end`; 0 if none does. */
static size_t value_end(slice text, size_t start, size_t end)
{
    slice word = slice_between(text, start, end);
    bool colon = byte_at(text, end) == ':';
    char after = byte_at(text, end + 1);
    if (colon &&
        ((after == '/' && byte_at(text, end + 2) == '/') || (after == '\\' && word.size == 1)))
        return address_end(text, start);
    size_t groups = colon ? hex_groups_end(text, start) : 0;
    if (groups)
        return groups;
    if (!word.size || !(is_value(word) || (colon && is_digit(after) && is_host(word))))
        return 0;
    if (word.at[0] == '/' && memchr(word.at, '?', word.size))
        return address_end(text, start);
    while (byte_at(text, end) == ':') {
        size_t more = word_end(text, end + 1);
        if (!is_value(slice_between(text, end + 1, more)))
            break;
        end = more;
    }
    return end;
}

/* Whether a value is missing after the mark, as in `user= host=a` or `name ""`. */
static bool lacks_value(slice text, log_token mark)
{
    char c = text.at[mark.start], before = (char)(mark.start ? text.at[mark.start - 1] : ' '),
         after = byte_at(text, mark.end);
    if (mark.end - mark.start > 1)
        return false;
    if (c == '=') {
        size_t next = after_blanks(text, mark.end);
        return next == text.size || is_one_of(text.at[next], ",;)]}") ||
               (next > mark.end && byte_at(text, word_end(text, next)) == '=');
    }
    const char *pairs = "()[]{}\"\"''";
    while (*pairs && (pairs[0] != c || pairs[1] != after))
        pairs += 2;
    return *pairs && (is_blank(before) || before == '=' || before == ':');
}

/* The end of what a mask left, such as <EMAIL>; 0 if that is not here. */
static size_t mask_end(slice text, size_t start)
{
    size_t end = start + 1;
    if (text.at[start] != '<' || !is_upper(byte_at(text, end)))
        return 0;
    for (char c; is_upper(c = byte_at(text, end)) || is_digit(c) || c == '_';)
        end++;
    return byte_at(text, end) == '>' ? end + 1 : 0;
}

static log_token token_at(slice text, size_t start, bool *is_time)
{
    char first = text.at[start];
    written_time time =
        is_digit(first) || is_upper(first) ? time_at(text, start) : (written_time){0};
    size_t end = word_end(text, start), value = end > start ? 0 : mask_end(text, start);
    value = value ? value : value_end(text, start, end);
    *is_time = time.form && time.end >= value && !is_alphanumeric(byte_at(text, time.end));
    if (*is_time || value)
        return (log_token){(uint32_t)start, (uint32_t)(*is_time ? time.end : value), true};
    if (leader_end(text, start) > start) {
        end = leader_end(text, start);
    } else if (end == start) {
        while (++end - start < LONGEST_WORD && is_one_of(first, "=<>") &&
               is_one_of(byte_at(text, end), first == '=' ? "=>" : "="))
            ;
    }
    return (log_token){(uint32_t)start, (uint32_t)end, false};
}

size_t cut_message(region *memory, slice message, log_token_list *tokens)
{
    size_t time = 0;
    tokens->count = 0;
    for (size_t at = 0; (at = after_blanks(message, at)) < message.size;) {
        if (tokens->count >= MOST_TOKENS) {
            vec_push(memory, tokens, (log_token){(uint32_t)at, (uint32_t)message.size, true});
            break;
        }
        bool is_time;
        log_token token = token_at(message, at, &is_time);
        if (is_time && !time && at && is_one_of(message.at[at - 1], "[\"="))
            time = at;
        vec_push(memory, tokens, token);
        at = token.end;
        if (!token.is_value && is_mark(message.at[token.start]) && lacks_value(message, token))
            vec_push(memory, tokens, (log_token){token.end, token.end, true});
    }
    return time;
}
