/* NLTK's notation: HEAD -> body [probability] | body ..., with comments, "%start" and lines that a
 * backslash continues. A line that starts with "|" continues the rule before it too, and a
 * comment that starts with "#: {" gives a type's traits. */
#include <locale.h>

#include "base/json.h"
#include "formats/traits.h"
#include "text/type_name.h"

typedef struct {
    draft *into;
    slice text; /* what is left, followed by a zero byte; every line ends in "\n" */
    uint32_t head;
    locale_t numbers; /* the caller's may have a decimal comma */
} scanner;

static void advance(scanner *s, size_t size)
{
    s->text = slice_between(s->text, size, s->text.size);
}

static bool take(scanner *s, const char *expected)
{
    bool found = strncmp(s->text.at, expected, strlen(expected)) == 0;
    advance(s, found ? strlen(expected) : 0);
    return found;
}

static slice rest_of_line(const scanner *s)
{
    return (slice){s->text.at, strcspn(s->text.at, "\n")};
}

static bool at_line_end(const scanner *s)
{
    return !s->text.size || *s->text.at == '\n';
}

/* Stops at the next token or at the end of the rule's last line. */
static void skip_space(scanner *s)
{
    while (!at_line_end(s)) {
        size_t size = 0;
        UChar32 character = next_character(s->text, &size);
        if (character == '#') {
            size = rest_of_line(s).size;
        } else if (character == '\\' && trimmed(rest_of_line(s)).size == 1) {
            size = rest_of_line(s).size + 1;
            s->into->line++;
        } else if (!is_separator(character)) {
            return;
        }
        advance(s, size);
    }
}

static _Noreturn void fail_expecting(const scanner *s, const char *expected)
{
    draft_fail(s->into, "expected %s at %s; %s", expected,
               at_line_end(s) ? "the end of the line"
                              : region_format(s->into->memory, "\"%s\"",
                                              excerpt(s->into->memory, rest_of_line(s))),
               *s->text.at == '{' ? "for JSON, use --from json"
                                  : "write a rule as NP -> 'the' N [0.7] | NAME [0.3]");
}

static slice take_name(scanner *s, const char *expected)
{
    slice name = {s->text.at, type_name_size(s->text)};
    if (!name.size)
        fail_expecting(s, expected);
    advance(s, name.size);
    skip_space(s);
    return name;
}

static slice take_word(scanner *s)
{
    char stops[] = {*s->text.at, '\n', '\0'};
    slice word = {s->text.at + 1, strcspn(s->text.at + 1, stops)};
    if (word.at[word.size] != stops[0])
        draft_fail(s->into, "the quote at %s is not closed on its line; close it",
                   excerpt(s->into->memory, rest_of_line(s)));
    advance(s, word.size + 2);
    skip_space(s);
    return word;
}

static double take_probability(scanner *s)
{
    advance(s, strspn(s->text.at, " \t"));
    size_t size = strspn(s->text.at, "0123456789.eE+-");
    char *end = NULL;
    double probability = size ? strtod_l(s->text.at, &end, s->numbers) : 0;
    if (end != s->text.at + size)
        fail_expecting(s, "a probability");
    advance(s, size + strspn(end, " \t"));
    if (!take(s, "]"))
        fail_expecting(s, "']'");
    skip_space(s);
    return probability;
}

/* As in NLTK, the probability may stand anywhere in the body. */
static void read_body(scanner *s)
{
    weight_kind kind = WEIGHT_NONE;
    double probability = 0;
    for (skip_space(s); !at_line_end(s) && *s->text.at != '|';)
        if (kind == WEIGHT_NONE && take(s, "[")) {
            kind = WEIGHT_PROBABILITY;
            probability = take_probability(s);
        } else if (strchr("'\"", *s->text.at)) {
            draft_add_word(s->into, take_word(s));
        } else {
            draft_add_type(s->into, take_name(s, "a type or a quoted word"));
        }
    draft_end_rule(s->into, s->head, kind, probability);
}

static void read_line(scanner *s)
{
    if (take(s, "%")) {
        skip_space(s);
        if (!take(s, "start"))
            fail_expecting(s, "the directive 'start'");
        skip_space(s);
        s->into->start = draft_type(s->into, take_name(s, "the start's name"));
        if (!at_line_end(s))
            fail_expecting(s, "the end of the line");
        return;
    }
    if (*s->text.at != '|' || s->head == ID_NONE) {
        s->head = draft_type(s->into, take_name(s, "a type"));
        if (!take(s, "->"))
            fail_expecting(s, "'->'");
        read_body(s);
    }
    while (take(s, "|"))
        read_body(s);
}

static void read_traits(const scanner *s)
{
    region *scratch = region_child(s->into->memory);
    slice line = rest_of_line(s);
    json_t *entry = json_loadb(line.at + strlen("#: "), line.size - strlen("#: "), 0, NULL);
    if (!entry)
        draft_fail(s->into, "the comment is not a JSON object of traits; take out its ':'");
    draft_add_traits(s->into, json_owned(scratch, entry));
    region_close(scratch);
}

static void release_locale(void *resource)
{
    freelocale(resource);
}

void read_nltk(draft *d, slice text)
{
    scanner s = {d, text, ID_NONE, newlocale(LC_NUMERIC_MASK, "C", NULL)};
    if (!s.numbers)
        region_out_of_memory(d->memory);
    region_defer(d->memory, release_locale, s.numbers);
    for (; s.text.size; d->line++) {
        if (strncmp(s.text.at, "#: {", strlen("#: {")) == 0)
            read_traits(&s);
        skip_space(&s);
        if (!at_line_end(&s))
            read_line(&s);
        take(&s, "\n");
    }
}
