#include "text/json_scan.h"

#include <ctype.h>

#include "base/json.h"

enum { DEEPEST = 2048 }; /* as in jansson; it bounds the recursion */

typedef struct {
    slice text;
    size_t at;
    const char *fault;
} scanner;

static char peek(const scanner *s)
{
    return s->at < s->text.size ? s->text.at[s->at] : '\0';
}

static void skip_space(scanner *s)
{
    for (char c; (c = peek(s)) == ' ' || c == '\n' || c == '\t' || c == '\r';)
        s->at++;
}

static bool take(scanner *s, char wanted)
{
    bool found = peek(s) == wanted;
    s->at += found;
    return found;
}

static bool take_word(scanner *s, const char *word)
{
    size_t size = strlen(word);
    bool found = s->text.size - s->at >= size && memcmp(s->text.at + s->at, word, size) == 0;
    s->at += found ? size : 0;
    return found;
}

static bool fail(scanner *s, const char *fault)
{
    s->fault = s->at < s->text.size ? fault : "it is cut off";
    return false;
}

static bool take_digits(scanner *s)
{
    size_t start = s->at;
    while (isdigit((unsigned char)peek(s)))
        s->at++;
    return s->at > start;
}

static bool take_number(scanner *s)
{
    take(s, '-');
    if (!take(s, '0') && !take_digits(s))
        return false;
    if (take(s, '.') && !take_digits(s))
        return false;
    if (!take(s, 'e') && !take(s, 'E'))
        return true;
    if (!take(s, '+'))
        take(s, '-');
    return take_digits(s);
}

/* As Python writes them. */
static bool take_non_number(scanner *s)
{
    return take_word(s, "NaN") || take_word(s, "Infinity") || take_word(s, "-Infinity");
}

static bool take_escape(scanner *s)
{
    size_t digits = take(s, 'u') ? 4 : 0;
    if (!digits && !is_one_of(peek(s), "\"\\/bfnrt"))
        return false;
    s->at += !digits;
    for (; digits && isxdigit((unsigned char)peek(s)); digits--)
        s->at++;
    return !digits;
}

static bool take_string(scanner *s)
{
    if (!take(s, '"'))
        return fail(s, "a name in double quotes is expected");
    for (unsigned char c; (c = (unsigned char)peek(s)) != '"';) {
        if (c < ' ')
            return fail(s, "a control character is not escaped");
        s->at++;
        if (c == '\\' && !take_escape(s))
            return fail(s, "an escape is malformed");
    }
    return take(s, '"');
}

static bool take_value(scanner *s, unsigned depth);

static bool take_name(scanner *s)
{
    skip_space(s);
    if (!take_string(s))
        return false;
    skip_space(s);
    return take(s, ':') || fail(s, "':' is expected");
}

static bool take_contents(scanner *s, char closing, unsigned depth)
{
    if (depth == DEEPEST)
        return fail(s, "the depth of nesting is past the limit");
    skip_space(s);
    if (take(s, closing))
        return true;
    do {
        if ((closing == '}' && !take_name(s)) || !take_value(s, depth + 1))
            return false;
        skip_space(s);
    } while (take(s, ','));
    return take(s, closing) || fail(s, "',' or a closing bracket is expected");
}

static bool take_value(scanner *s, unsigned depth)
{
    skip_space(s);
    if (peek(s) == '"')
        return take_string(s);
    if (take(s, '{'))
        return take_contents(s, '}', depth);
    if (take(s, '['))
        return take_contents(s, ']', depth);
    return take_word(s, "null") || take_word(s, "true") || take_word(s, "false") ||
           take_non_number(s) || take_number(s) || fail(s, "a value is expected");
}

const char *json_fault(slice text, size_t *place)
{
    scanner s = {.text = text};
    if (take_value(&s, 0)) {
        skip_space(&s);
        s.fault = s.at < text.size ? "something follows the value" : NULL;
    }
    *place = s.at;
    return s.fault;
}

/* Takes the mark before a value, and the value. */
bool json_next_item(slice list, size_t *offset, slice *value)
{
    scanner s = {list, .at = *offset};
    skip_space(&s);
    s.at++;
    skip_space(&s);
    size_t start = s.at;
    if (start + 1 >= list.size)
        return false;
    take_value(&s, 0);
    *value = slice_between(list, start, *offset = s.at);
    return true;
}

bool json_next_member(slice object, size_t *offset, slice *key, slice *value)
{
    return json_next_item(object, offset, key) && json_next_item(object, offset, value);
}

bool json_text(region *memory, slice string, slice *text)
{
    *text = slice_between(string, 1, string.size - 1);
    if (!memchr(text->at, '\\', text->size))
        return true;
    json_error_t problem = {0};
    json_t *decoded = json_loadb(string.at, string.size, JSON_DECODE_ANY, &problem);
    if (!decoded && *problem.text && json_error_code(&problem) != json_error_out_of_memory)
        return false;
    json_owned(memory, decoded);
    *text = (slice){json_string_value(decoded), json_string_length(decoded)};
    return true;
}

void json_append_text(region *memory, slice text, text_buffer *compact)
{
    json_t *string = json_owned(memory, json_stringn(text.at, text.size));
    size_t size = json_dumpb(string, NULL, 0, JSON_ENCODE_ANY);
    vec_reserve(memory, compact, compact->count + size);
    if (!size || json_dumpb(string, compact->at + compact->count, size, JSON_ENCODE_ANY) != size)
        region_out_of_memory(memory);
    compact->count += size;
}

bool json_append_compact(region *memory, slice value, text_buffer *compact)
{
    for (scanner s = {.text = value}; s.at < value.size; skip_space(&s)) {
        size_t start = s.at;
        slice text;
        if (take_non_number(&s)) {
            vec_append(memory, compact, "null", strlen("null"));
        } else if (peek(&s) != '"') {
            vec_push(memory, compact, value.at[s.at++]);
        } else {
            take_string(&s);
            if (!json_text(memory, slice_between(value, start, s.at), &text))
                return false;
            json_append_text(memory, text, compact);
        }
    }
    return true;
}
