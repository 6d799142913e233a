#include "learn/starts/skeletons/skeleton.h"

#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include "base/calendar.h"
#include "grammar/blank.h"

enum { LONGEST_BARE_VALUE = 4 }; /* in words, as in name=Ada Lovelace, */

static word_shape shape_of(const char *text, bool blanked)
{
    size_t size = strlen(text), letters = 0, digits = 0, dots = 0, joints = 0, humps = 0;
    bool after_lower = false;
    for (size_t at = 0; at < size;) {
        UChar32 c;
        U8_NEXT_UNSAFE(text, at, c);
        letters += u_isalpha(c) != 0;
        digits += u_isdigit(c) != 0;
        dots += c == '.';
        joints += c == '_' || c == '-';
        humps += after_lower && u_isupper(c);
        after_lower = u_islower(c) || c == '.';
    }
    if (strcmp(text, BLANK) == 0 ||
        (!blanked && (digits || (*text == '<' && letters) || month_named(text, size) ||
                      is_weekday(text, size))))
        return SHAPE_VALUE;
    if (!letters && !digits)
        return SHAPE_MARK;
    if (text[size - 1] == ':')
        return SHAPE_KEY;
    if (digits || dots > 1 || (dots && !humps) || strchr(text, '@'))
        return SHAPE_NAME;
    return dots || joints || humps || strchr(text, '/') ? SHAPE_IDENTIFIER : SHAPE_PLAIN;
}

/* ---- Where a sentence may have fields, going by itself alone ---- */

typedef struct {
    const skeleton_set *set;
    const symbol_id *words;
    uint32_t length;
} line;

static bool mark_at(const line *l, uint32_t at, const char *marks)
{
    return at < l->length && is_mark_among(l->set, l->words[at], marks);
}

static word_shape shape_at(const line *l, uint32_t at)
{
    return at < l->length ? l->set->shapes[l->words[at]] : SHAPE_MARK;
}

static bool is_key_at(const line *l, uint32_t at)
{
    return shape_at(l, at) == SHAPE_KEY ||
           (shape_at(l, at) != SHAPE_MARK && mark_at(l, at + 1, "="));
}

/* Past the bracket that closes one at `at`; else `at`. */
static uint32_t group_end(const line *l, uint32_t at)
{
    for (uint32_t end = at, depth = 0; end < l->length; end++) {
        depth += mark_at(l, end, "([{");
        if (!depth || is_key_at(l, end))
            break;
        if (mark_at(l, end, ")]}") && !--depth)
            return end + 1;
    }
    return at;
}

/* In structured logs the message itself is quoted, as in msg="disk is full". */
static bool is_phrase(const line *l, uint32_t start, uint32_t end)
{
    uint32_t plain = 0, others = 0;
    bool runs_on = false;
    for (uint32_t at = start; at < end; at++) {
        bool is_plain = shape_at(l, at) == SHAPE_PLAIN;
        char first = *l->set->corpus->grammar->symbols.at[l->words[at]].text;
        runs_on |= is_plain && at > start && !(first >= 'A' && first <= 'Z');
        plain += is_plain;
        others += !is_plain && shape_at(l, at) != SHAPE_MARK;
    }
    return runs_on && plain > 1 && plain >= others;
}

static uint32_t closing_quote(const line *l, uint32_t opening)
{
    uint32_t at = opening + 1;
    while (at < l->length && l->words[at] != l->words[opening])
        at++;
    return at < l->length ? at : 0;
}

/* The end of what follows a key: a word and its brackets, or a few words before a comma and a key.
 */
static uint32_t announced_end(const line *l, uint32_t at)
{
    if (shape_at(l, at) == SHAPE_MARK || is_key_at(l, at))
        return at;
    uint32_t end = at + 1;
    while (end - at < LONGEST_BARE_VALUE && shape_at(l, end) != SHAPE_MARK && !is_key_at(l, end))
        end++;
    if (shape_at(l, at) != SHAPE_VALUE && mark_at(l, end, ",;") && is_key_at(l, end + 1))
        return end;
    return shape_at(l, at) == SHAPE_VALUE ? at + 1 : group_end(l, at + 1);
}

/* The end of the field that may start at `at`; `at` if none does. `closing` is where the quotes
 * around it end, or 0. */
static uint32_t field_end(const line *l, uint32_t at, uint32_t closing, bool names_vary)
{
    if (closing > at && l->words[at - 1] == l->words[closing] && !mark_at(l, closing + 1, ":=") &&
        !is_phrase(l, at, closing))
        return closing;
    if (at && announces_value(l->set, l->words[at - 1]) && announced_end(l, at) > at)
        return announced_end(l, at);
    return at + (shape_at(l, at) == SHAPE_VALUE ||
                 (names_vary && shape_at(l, at) == SHAPE_NAME && !mark_at(l, at + 1, "(=")));
}

static bool holds_words(const line *l, uint32_t start, uint32_t end)
{
    while (start < end && shape_at(l, start) == SHAPE_VALUE)
        start++;
    return start < end;
}

/* Fills `s` and `cuts`. False if no word is left. */
static bool outline(const line *l, bool names_vary, skeleton *s, uint32_t *cuts)
{
    bool has_word = false;
    s->cells.count = s->holds_words.count = 0;
    for (uint32_t at = 0, end, closing = 0; at < l->length; at = end) {
        end = field_end(l, at, closing, names_vary);
        symbol_id cell = end > at ? FIELD : l->words[end++];
        if ((!closing || at > closing) && is_mark_among(l->set, cell, "\"'`"))
            closing = closing_quote(l, at);
        has_word |= is_constant_word(l->set, cell);
        cuts[s->cells.count] = at;
        vec_push(l->set->memory, &s->cells, cell);
        vec_push(l->set->memory, &s->holds_words, cell == FIELD && holds_words(l, at, end));
    }
    cuts[s->cells.count] = l->length;
    return has_word;
}

skeleton_set skeletons_of(region *memory, const model *corpus, bool blanked)
{
    const grammar *g = corpus->grammar;
    skeleton_set set = {memory, corpus, NEW(memory, word_shape, g->symbols.count),
                        .cuts = NEW(memory, uint32_t *, corpus->sentences.count)};
    for (symbol_id id = 0; id < g->symbols.count; id++)
        if (is_word(g, id))
            set.shapes[id] = shape_of(g->symbols.at[id].text, blanked);
    interner *seen = interner_new(memory);
    skeleton one = {0};
    vec_push(memory, &one.sentences, 0);
    for (sentence_id id = 0; id < corpus->sentences.count; id++) {
        region_poll(memory);
        const line l = {&set, corpus->sentences.at[id].words, corpus->sentences.at[id].length};
        set.cuts[id] = NEW(memory, uint32_t, l.length + 1);
        if (!outline(&l, true, &one, set.cuts[id]))
            outline(&l, false, &one, set.cuts[id]);
        uint32_t index = interner_add(seen, one.cells.at, one.cells.count * sizeof(symbol_id));
        if (index == set.all.count) {
            skeleton added = {0};
            vec_append(memory, &added.cells, one.cells.at, one.cells.count);
            vec_resize(memory, &added.holds_words, one.cells.count);
            vec_push(memory, &set.all, added);
        }
        one.sentences.at[0] = id;
        one.sentences.count = 1;
        skeleton_absorb(&set, &set.all.at[index], &one);
    }
    return set;
}

/* ---- Edits ---- */

void skeleton_widen(skeleton_set *set, skeleton *s, size_t start, size_t end)
{
    bool words = false;
    for (size_t i = start; i < end; i++)
        words |= s->holds_words.at[i] || is_constant_word(set, s->cells.at[i]);
    s->cells.at[start] = FIELD;
    s->holds_words.at[start] = words;
    if (end - start == 1)
        return;
    size_t later = s->cells.count - end;
    memmove(s->cells.at + start + 1, s->cells.at + end, later * sizeof(symbol_id));
    memmove(s->holds_words.at + start + 1, s->holds_words.at + end, later * sizeof(bool));
    s->cells.count = s->holds_words.count = start + 1 + later;
    for_each (id, &s->sentences)
        memmove(set->cuts[*id] + start + 1, set->cuts[*id] + end, (later + 1) * sizeof(uint32_t));
}

void skeleton_absorb(skeleton_set *set, skeleton *into, skeleton *from)
{
    for (size_t i = 0; i < into->cells.count; i++)
        into->holds_words.at[i] |= from->holds_words.at[i];
    vec_append(set->memory, &into->sentences, from->sentences.at, from->sentences.count);
    from->sentences.count = 0;
}

void skeletons_compact(skeleton_set *set)
{
    region *scratch = region_child(set->memory);
    interner *seen = interner_new(scratch);
    size_t kept = 0;
    for_each (s, &set->all) {
        if (!s->sentences.count)
            continue;
        uint32_t index = interner_add(seen, s->cells.at, s->cells.count * sizeof(symbol_id));
        if (index == kept)
            set->all.at[kept++] = *s;
        else
            skeleton_absorb(set, &set->all.at[index], s);
    }
    set->all.count = kept;
    region_close(scratch);
}
