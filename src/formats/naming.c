/* Names a type after what it holds: a number, a string, an if_part, a name_list. */
#include "formats/expression.h"
#include "formats/names.h"
#include "formats/terminals.h"

enum { LONGEST_NAME = 28, DEEPEST_LOOK = 3 };

static const char *const ENCLOSURES[][2] = {
    {"\"", "string"},  {"'", "string"}, {"`", "string"},   {"/*", "comment"}, {"<!--", "comment"},
    {"(*", "comment"}, {"(", "parens"}, {"[", "brackets"}, {"{", "braces"},   {"<", "element"}};

typedef struct {
    region *memory;
    const definitions *defined;
    bool exact;
} namer;

bool has_given_name(const symbol *s)
{
    if (!s->text || s->traits.helper)
        return false;
    const char *label = s->text + (*s->text == '_');
    return strcmp(label, "S") != 0 && (*label != 'T' || label[1 + strspn(label + 1, "0123456789")]);
}

/* NULL unless it is a piece of text. */
static const char *literal_of(const namer *n, const expression *e)
{
    if (!expression_is_word(n->defined, e))
        return NULL;
    const char *word = outline_text(n->defined->outline, e->symbol);
    return !n->exact ? word : terminal_is_pattern(word) ? NULL : terminal_text(word);
}

/* The first word of a literal, in lower case; NULL if it has none. */
static const char *keyword_in(const namer *n, const expression *e)
{
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    const char *text = literal_of(n, e), *start = text ? strpbrk(text, letters) : NULL;
    if (!start)
        return NULL;
    char *word = region_copy(n->memory, start, strspn(start, letters));
    for (char *c = word; *c; c++)
        *c = (char)u_tolower(*c);
    return word;
}

static const char *describe(const namer *n, const expression *e, int depth);

static const char *compound(const namer *n, const char *first, const char *joint,
                            const char *second)
{
    if (!first || !second || strchr(first, '_') || strchr(second, '_'))
        return NULL;
    if (strcmp(first, second) == 0)
        return first;
    const char *name = region_format(n->memory, "%s%s%s", first, joint, second);
    return strlen(name) <= LONGEST_NAME ? name : NULL;
}

static const char *list_of(const namer *n, const expression *item, int depth)
{
    const char *name = describe(n, item, depth);
    name = compound(n, name, "_", "list");
    return name ? name : "list";
}

static const char *describe_symbol(const namer *n, const expression *e, int depth)
{
    const grammar *g = n->defined->outline->grammar;
    if (literal_of(n, e))
        return keyword_in(n, e);
    if (expression_is_word(n->defined, e))
        return pattern_name(
            token_pattern_new(n->memory, terminal_text(g->symbols.at[e->symbol].text)));
    if (e->symbol < g->symbols.count && has_given_name(&g->symbols.at[e->symbol]))
        return g->symbols.at[e->symbol].text;
    return depth < DEEPEST_LOOK ? describe(n, n->defined->of.at[e->symbol], depth + 1) : NULL;
}

static const char *describe_choice(const namer *n, const expression *e, int depth)
{
    uint32_t literals = 0, keywords = 0, led_by_keywords = 0;
    for (uint32_t i = 0; i < e->count; i++) {
        literals += literal_of(n, e->parts[i]) != NULL;
        keywords += literal_of(n, e->parts[i]) && keyword_in(n, e->parts[i]);
        led_by_keywords += e->parts[i]->kind == SEQUENCE && keyword_in(n, e->parts[i]->parts[0]);
    }
    if (literals == e->count && 2 * keywords < literals)
        return "operator";
    const char *first = describe(n, e->parts[0], depth);
    const char *either =
        e->count == 2 ? compound(n, first, "_or_", describe(n, e->parts[1], depth)) : NULL;
    if (either)
        return either;
    if (literals == e->count)
        return compound(n, first, "_", n->exact ? "keyword" : "word");
    for (uint32_t i = 0; i < e->count && n->exact; i++) {
        const expression *part =
            e->parts[i]->kind == SEQUENCE ? e->parts[i]->parts[0] : e->parts[i];
        const char *name = describe(n, part, MAX(depth, DEEPEST_LOOK - 1));
        if (name && (strcmp(name, "number") == 0 || strcmp(name, "string") == 0))
            return "value";
    }
    if (led_by_keywords && n->exact)
        return first && strstr(first, "element") ? "element" : "statement";
    return NULL;
}

/* What stands between the items of a list, or the two sides of a pair. */
static bool holds_mark(const namer *n, const expression *e, const char *marks)
{
    const char *text = literal_of(n, e->kind == CHOICE ? e->parts[0] : e);
    text = text ? text + strspn(text, " ") : "";
    return *text && strspn(text, marks) == strcspn(text, " ");
}

static const char *describe_sequence(const namer *n, const expression *e, int depth)
{
    const expression *first = e->parts[0], *last = e->parts[e->count - 1];
    const char *opener = literal_of(n, first);
    for (size_t i = 0; opener && literal_of(n, last) && i < COUNT_OF(ENCLOSURES); i++)
        if (strncmp(opener, ENCLOSURES[i][0], strlen(ENCLOSURES[i][0])) == 0)
            return ENCLOSURES[i][1];
    if (last->kind == ANY_NUMBER && last->parts[0]->kind == SEQUENCE) {
        const char *between = describe(n, last->parts[0]->parts[0], depth);
        bool infix = (between && strcmp(between, "operator") == 0) ||
                     holds_mark(n, last->parts[0]->parts[0], "+*&|");
        return infix ? "expression" : list_of(n, first, depth);
    }
    for (uint32_t i = 0; i < e->count; i++) {
        if (keyword_in(n, e->parts[i]))
            return compound(n, keyword_in(n, e->parts[i]), "_", "part");
        if (i && i + 1 < e->count && holds_mark(n, e->parts[i], ":="))
            return "pair";
    }
    for (uint32_t i = 0; i < e->count; i++) {
        const char *name = describe(n, e->parts[i], depth);
        if (name && strcmp(name, "space") != 0 && strcmp(name, "newline") != 0)
            return strcmp(name, "text") == 0 ? "comment" : compound(n, name, "_", "part");
    }
    return NULL;
}

/* NULL if nothing short says it. */
static const char *describe(const namer *n, const expression *e, int depth)
{
    switch (e->kind) {
    case SYMBOL:
        return describe_symbol(n, e, depth);
    case SEQUENCE:
        return describe_sequence(n, e, depth);
    case CHOICE:
        return describe_choice(n, e, depth);
    case OPTION:
        return describe(n, e->parts[0], depth);
    default: {
        const char *item = describe(n, e->parts[0], depth);
        return item && strncmp(item, "text", strlen("text")) == 0 ? "text"
                                                                  : list_of(n, e->parts[0], depth);
    }
    }
}

const char *const *name_by_contents(region *memory, const definitions *d, bool exact)
{
    const namer n = {memory, d, exact};
    const char **names = NEW(memory, const char *, d->of.count);
    interner *taken = interner_new(memory);
    for_each (type, &d->outline->types)
        if (has_given_name(&d->outline->grammar->symbols.at[type->symbol]))
            names[type->symbol] = name_apart(memory, taken, outline_text(d->outline, type->symbol));
    symbol_id start = d->outline->types.at[0].symbol;
    names[start] = names[start] ? names[start] : name_apart(memory, taken, "start");
    for (symbol_id id = 0; id < d->of.count; id++) {
        if (names[id] || !d->of.at[id])
            continue;
        const char *name = describe(&n, d->of.at[id], 0);
        names[id] = name_apart(memory, taken, name ? name : "item");
    }
    return names;
}
