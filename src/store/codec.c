#include "store/codec.h"

#include <unicode/utf8.h>

enum { LONGEST_PACKED = 5, LONGEST_ID = 10 };

static char *put_number(char *place, uint32_t number)
{
    for (; number >= 0x80; number >>= 7)
        *place++ = (char)(number | 0x80);
    *place++ = (char)number;
    return place;
}

void pack_number(region *memory, text_buffer *packed, uint32_t number)
{
    vec_reserve(memory, packed, packed->count + LONGEST_PACKED);
    packed->count = (size_t)(put_number(packed->at + packed->count, number) - packed->at);
}

bool unpack_numbers(region *memory, const void *blob, size_t size, id_list *numbers)
{
    const uint8_t *bytes = blob;
    vec_reserve(memory, numbers, numbers->count + size);
    uint32_t number = 0, shift = 0;
    for (size_t i = 0; i < size && shift < 7 * LONGEST_PACKED; i++) {
        number |= (uint32_t)(bytes[i] & 0x7f) << shift;
        shift += 7;
        if (bytes[i] < 0x80) {
            numbers->at[numbers->count++] = number;
            number = shift = 0;
        }
    }
    return shift == 0;
}

void pack_derivation(region *memory, const grammar *g, derivation tree, text_buffer *packed)
{
    size_t room = (size_t)tree.length * LONGEST_PACKED;
    char *end = vec_reserve(memory, packed, room) + room, *start = end;
    symbol_id next_head = ID_NONE;
    for (uint32_t i = tree.length; i--;) {
        const rule *r = &g->rules.at[tree.rules[i]];
        if (i && rule_is_lexical(r) && r->head != next_head)
            continue;
        next_head = r->head;
        start--;
        for (uint32_t rest = r->origin >> 7; rest; rest >>= 7)
            start--;
        put_number(start, r->origin);
    }
    packed->count = (size_t)(end - start);
    memmove(packed->at, start, packed->count);
}

size_t utf8_prefix(const char *text)
{
    for (size_t valid = 0, next = 0;; valid = next) {
        UChar32 character;
        U8_NEXT(text, next, (size_t)-1, character);
        if (character <= 0)
            return valid;
    }
}

void spell_words(region *memory, const grammar *g, const symbol_id *words, uint32_t length,
                 text_buffer *text)
{
    text->count = 0;
    for (uint32_t i = 0; i < length; i++) {
        const char *word = g->symbols.at[words[i]].text;
        if (i)
            vec_push(memory, text, ' ');
        vec_append(memory, text, word, strlen(word));
    }
}

int64_t sentence_hash(const text_buffer *text)
{
    return (int64_t)(hash_bytes(text->at, text->count, 0) >> 33);
}

uint32_t type_id_of(const char *text, size_t size)
{
    if (size == 1 && text[0] == 'S')
        return START_SYMBOL;
    if (size < 2 || size > 1 + LONGEST_ID || text[0] != 'T' || text[1] == '0')
        return ID_NONE;
    int64_t id = 0;
    for (size_t i = 1; i < size; i++) {
        if (text[i] < '0' || text[i] > '9')
            return ID_NONE;
        id = id * 10 + (text[i] - '0');
    }
    return id < STORED_ID_BOUND ? (uint32_t)id : ID_NONE;
}

static void spell_type(region *memory, uint32_t id, text_buffer *text)
{
    char spelling[1 + LONGEST_ID];
    size_t start = sizeof spelling;
    for (uint32_t rest = id; rest; rest /= 10)
        spelling[--start] = (char)('0' + rest % 10);
    spelling[--start] = id == START_SYMBOL ? 'S' : 'T';
    vec_append(memory, text, spelling + start, sizeof spelling - start);
}

void spell_symbol(region *memory, const symbol *s, text_buffer *text)
{
    if (!s->is_word) {
        spell_type(memory, s->origin, text);
        return;
    }
    size_t size = strlen(s->text);
    bool quoted = s->text[0] == '\'' || type_id_of(s->text, size) != ID_NONE;
    if (quoted)
        vec_push(memory, text, '\'');
    vec_append(memory, text, s->text, size);
    if (quoted)
        vec_push(memory, text, '\'');
}

void spell_body(region *memory, const grammar *g, const rule *r, text_buffer *text)
{
    text->count = 0;
    for (uint32_t i = 0; i < r->length; i++) {
        if (i)
            vec_push(memory, text, ' ');
        spell_symbol(memory, &g->symbols.at[r->body[i]], text);
    }
}

bool next_symbol(const char **cursor, spelled_symbol *found)
{
    const char *start = *cursor;
    while (*start == ' ')
        start++;
    const char *end = start;
    while (*end && *end != ' ')
        end++;
    *cursor = end;
    size_t size = (size_t)(end - start), quotes = size > 2 && *start == '\'';
    *found = (spelled_symbol){type_id_of(start, size), start + quotes, size - 2 * quotes};
    return size > 0;
}
