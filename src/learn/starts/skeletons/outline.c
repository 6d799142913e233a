/* Where a sentence may have fields, going by itself alone. Those that never vary are undone later.
 */
#include "learn/starts/skeletons/skeleton.h"

#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include "base/calendar.h"
#include "grammar/blank.h"

enum {
    LONGEST_BARE_VALUE = 4, /* in words, as in name=Ada Lovelace, */
    LONGEST_TAG = 6         /* in words: a level, a host, a program and its parts */
};

/* Of the sentences, those that must end a tag for the corpus to have headers. */
static const double NEARLY_ALL = 0.9;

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
    if (digits || dots > 1 || (dots && !humps) || strchr(text, '@'))
        return SHAPE_NAME;
    return dots || joints || humps || strchr(text, '/') ? SHAPE_IDENTIFIER : SHAPE_PLAIN;
}

typedef struct {
    const skeleton_set *set;
    const symbol_id *words;
    uint32_t length;
    uint32_t header;  /* its length, where the tokeniser has left one */
    uint32_t message; /* the quote that opens the message of a structured log; else ID_NONE */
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
    return shape_at(l, at) != SHAPE_MARK && mark_at(l, at + 1, "=");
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

static uint32_t closing_quote(const line *l, uint32_t opening)
{
    uint32_t at = opening + 1;
    while (at < l->length && l->words[at] != l->words[opening])
        at++;
    return at < l->length ? at : 0;
}

/* Unlike a name or a title, it opens with a word and goes on without a capital. */
static bool is_phrase(const line *l, uint32_t start, uint32_t end)
{
    bool runs_on = false;
    for (uint32_t at = start + 1; at < end; at++)
        runs_on |=
            shape_at(l, at) == SHAPE_VALUE ||
            (shape_at(l, at) != SHAPE_MARK &&
             !u_isupper((unsigned char)*l->set->corpus->grammar->symbols.at[l->words[at]].text));
    return runs_on && (shape_at(l, start) == SHAPE_PLAIN || shape_at(l, start) == SHAPE_IDENTIFIER);
}

/* A line of nothing but keys and values has its message in quotes, as in msg="disk is full". */
static uint32_t quoted_message(const line *l)
{
    uint32_t found = ID_NONE;
    for (uint32_t at = l->header; at < l->length; at++) {
        uint32_t closing = mark_at(l, at, QUOTES) ? closing_quote(l, at) : 0;
        if (closing && found == ID_NONE && is_phrase(l, at + 1, closing))
            found = at;
        if (closing)
            at = closing;
        else if (shape_at(l, at) == SHAPE_PLAIN && !mark_at(l, at + 1, "=:") &&
                 !(at && mark_at(l, at - 1, "=")))
            return ID_NONE;
    }
    return found;
}

/* ---- What a log's tokeniser would have done, for text that was cut into words ---- */

/* Past the colon that follows a time and a few words, as in "12:00:01 gate sshd[5]:"; else 0. */
static uint32_t header_end(const line *l)
{
    if (shape_at(l, mark_at(l, 0, "[")) != SHAPE_VALUE)
        return 0;
    for (uint32_t at = 0, words = 0; at < l->length && words <= LONGEST_TAG; at++) {
        if (words && group_end(l, at) > at)
            at = group_end(l, at) - 1;
        else if (words && mark_at(l, at, ":"))
            return at + 1;
        else
            words += shape_at(l, at) != SHAPE_VALUE && shape_at(l, at) != SHAPE_MARK;
    }
    return 0;
}

/* The end of a path, or of a value with the pieces that marks join to it; else `at`. */
static uint32_t joined_end(const line *l, uint32_t at)
{
    uint32_t end = at + (mark_at(l, at, "/") && shape_at(l, at + 1) != SHAPE_MARK), values = 0,
             slashes = end - at;
    for (; shape_at(l, end) != SHAPE_MARK; end += 2) {
        values += shape_at(l, end) == SHAPE_VALUE;
        bool between_values =
            shape_at(l, end) == SHAPE_VALUE && shape_at(l, end + 2) == SHAPE_VALUE;
        if (shape_at(l, end + 2) == SHAPE_MARK ||
            !mark_at(l, end + 1, between_values ? "/-:.@+" : "/-@"))
            return values || slashes > 1 ? end + 1 : at;
        slashes += mark_at(l, end + 1, "/");
    }
    return at;
}

static uint32_t header_field_end(const line *l, uint32_t at)
{
    uint32_t group = at && shape_at(l, at) != SHAPE_VALUE ? group_end(l, at - 1) : 0;
    return group > at + 1 ? group - 1 : at + (shape_at(l, at) != SHAPE_MARK);
}

/* ---- Outlines ---- */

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
        at - 1 != l->message)
        return closing;
    if (!l->set->blanked && joined_end(l, at) > at)
        return joined_end(l, at);
    if (at < l->header)
        return header_field_end(l, at);
    if (at && mark_at(l, at - 1, "=") && announced_end(l, at) > at)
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
    s->cells.count = s->contents.count = 0;
    for (uint32_t at = 0, end, closing = 0; at < l->length; at = end) {
        end = field_end(l, at, closing, names_vary);
        symbol_id cell = end > at ? FIELD : l->words[end++];
        if ((!closing || at > closing) && is_mark_among(l->set, cell, QUOTES))
            closing = closing_quote(l, at);
        has_word |= is_constant_word(l->set, cell);
        cuts[s->cells.count] = at;
        vec_push(l->set->memory, &s->cells, cell);
        vec_push(l->set->memory, &s->contents,
                 cell == FIELD && holds_words(l, at, end) ? HOLDS_WORDS : HOLDS_VALUES);
    }
    cuts[s->cells.count] = l->length;
    return has_word;
}

static line line_of(const skeleton_set *set, sentence_id id)
{
    const sentence *s = &set->corpus->sentences.at[id];
    return (line){set, s->words, .length = s->length};
}

static bool has_headers(const skeleton_set *set)
{
    double headed = 0;
    for (sentence_id id = 0; id < set->corpus->sentences.count; id++) {
        line l = line_of(set, id);
        headed += header_end(&l) > 0;
    }
    return headed >= NEARLY_ALL * (double)set->corpus->sentences.count;
}

skeleton_set skeletons_of(region *memory, const model *corpus, bool blanked)
{
    const grammar *g = corpus->grammar;
    skeleton_set set = {memory, corpus, blanked, NEW(memory, word_shape, g->symbols.count),
                        .cuts = NEW(memory, uint32_t *, corpus->sentences.count)};
    for (symbol_id id = 0; id < g->symbols.count; id++)
        if (is_word(g, id))
            set.shapes[id] = shape_of(g->symbols.at[id].text, blanked);
    bool with_headers = !blanked && has_headers(&set);
    interner *seen = interner_new(memory);
    skeleton one = {0};
    vec_push(memory, &one.sentences, 0);
    for (sentence_id id = 0; id < corpus->sentences.count; id++) {
        region_poll(memory);
        line l = line_of(&set, id);
        l.header = with_headers ? header_end(&l) : 0;
        l.message = quoted_message(&l);
        set.cuts[id] = NEW(memory, uint32_t, l.length + 1);
        if (!outline(&l, true, &one, set.cuts[id]))
            outline(&l, false, &one, set.cuts[id]);
        uint32_t index = interner_add(seen, one.cells.at, one.cells.count * sizeof(symbol_id));
        if (index == set.all.count) {
            skeleton added = {0};
            vec_append(memory, &added.cells, one.cells.at, one.cells.count);
            vec_resize(memory, &added.contents, one.cells.count);
            vec_push(memory, &set.all, added);
        }
        one.sentences.at[0] = id;
        one.sentences.count = 1;
        skeleton_absorb(&set, &set.all.at[index], &one);
    }
    return set;
}
