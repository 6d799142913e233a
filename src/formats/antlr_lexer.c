#include "formats/antlr_lexer.h"

#include "formats/terminals.h"
#include "grammar/exact.h"

/* Learned patterns mostly lie inside each other; written ones need not. */
enum { MOST_TOKEN_KINDS = 1000 };
#define LETTERS "\\p{L}\\p{M}\\p{N}"

typedef struct {
    const token_pattern *shape;
    const char *name;
    uint32_t inside; /* so many kinds */
} token_kind;

typedef struct {
    region *memory;
    const USet *letters; /* less '_' */
    VEC(token_kind) kinds;
} lexer;

/* ANTLR reads a grammar in the platform's encoding, so only ASCII is safe. */
void put_antlr_literal(writer *w, const char *text)
{
    put_quoted(w, text, '\'', '~');
}

static const char *escape(region *memory, UChar32 character)
{
    if (control_escape(character))
        return control_escape(character);
    if (character > ' ' && character <= '~')
        return region_format(memory, is_one_of(character, "\\]-") ? "\\%c" : "%c", character);
    return region_format(memory, U_IS_BMP(character) ? "\\u%04X" : "\\u{%X}", (unsigned)character);
}

/* All letters go by their properties, in place of some 700 ranges. */
static const char *set_text(const lexer *x, const USet *set)
{
    bool negated = uset_contains(set, UCHAR_MAX_VALUE);
    if (negated ? !uset_containsNone(set, x->letters) : !uset_containsAll(set, x->letters))
        return character_set_text(x->memory, set, "~[", escape);
    USet *others = character_set_new(x->memory);
    uset_addAll(others, set);
    (negated ? uset_addAll : uset_removeAll)(others, x->letters);
    const char *text = character_set_text(x->memory, others, "~[", escape);
    return region_format(x->memory, "%s[" LETTERS "%s", negated ? "~" : "", text + 1 + negated);
}

/* ANTLR has no counts. */
static void put_pattern(writer *w, const lexer *x, const token_pattern *shape)
{
    const char *rest = set_text(x, shape->rest);
    bool endless = shape->longest == ANY_LENGTH;
    if (endless && shape->shortest == 1 && uset_equals(shape->first, shape->rest)) {
        put_format(w, "%s+", rest);
        return;
    }
    put(w, set_text(x, shape->first));
    for (uint32_t i = 1; i < (endless ? shape->shortest + 1 : shape->longest); i++)
        put_format(w, " %s%s", rest, i < shape->shortest ? "" : endless ? "*" : "?");
}

static void add_kind(lexer *x, const token_pattern *shape, const char *name)
{
    if (!shape)
        return;
    for_each (kind, &x->kinds)
        if (token_pattern_includes(kind->shape, shape) &&
            token_pattern_includes(shape, kind->shape))
            return;
    if (x->kinds.count == MOST_TOKEN_KINDS)
        region_fail(x->memory, GS_USAGE,
                    "the patterns overlap in over %d ways, too many for ANTLR; use --to lark",
                    MOST_TOKEN_KINDS);
    vec_push(x->memory, &x->kinds, (token_kind){shape, name, 0});
}

static int narrowest_first(const void *left, const void *right)
{
    const token_kind *a = left, *b = right;
    return a->inside != b->inside ? ORDER(b->inside, a->inside) : strcmp(a->name, b->name);
}

static void find_kinds(lexer *x, const grammar *g)
{
    add_kind(x, token_pattern_new(x->memory, "[" LETTERS "_]+"), "word");
    add_kind(x, token_pattern_new(x->memory, "[\\t-\\r ]+"), "blank");
    add_kind(x, token_pattern_new(x->memory, "[^" LETTERS "_\\t-\\r ]"), "mark");
    for_each (s, &g->symbols) {
        if (!s->is_word || !terminal_is_pattern(s->text))
            continue;
        const token_pattern *shape = token_pattern_new(x->memory, terminal_text(s->text));
        bool is_text = uset_contains(shape->first, UCHAR_MAX_VALUE);
        for (size_t i = 0, before = x->kinds.count; i < before; i++)
            add_kind(x, token_pattern_meet(x->memory, x->kinds.at[i].shape, shape),
                     is_text ? x->kinds.at[i].name : pattern_name(shape));
    }
    interner *taken = interner_new(x->memory);
    for_each (kind, &x->kinds) {
        kind->name = name_apart(x->memory, taken, in_capitals(x->memory, kind->name));
        for_each (other, &x->kinds)
            kind->inside += token_pattern_includes(other->shape, kind->shape);
    }
    vec_sort(&x->kinds, narrowest_first);
}

/* A literal is a kind of its own to ANTLR, and so must be listed too. */
static const char *choice_text(const lexer *x, const grammar *g, const token_pattern *shape)
{
    writer choice = {.memory = x->memory};
    for_each (kind, &x->kinds)
        if (token_pattern_includes(shape, kind->shape))
            put_format(&choice, " | %s", kind->name);
    for_each (s, &g->symbols) {
        if (!s->is_word || terminal_is_pattern(s->text))
            continue;
        text_buffer word = {0};
        append_exact_word(x->memory, terminal_text(s->text), strlen(terminal_text(s->text)), &word);
        if (token_pattern_matches(shape, region_copy(x->memory, word.at, word.count))) {
            put(&choice, " | ");
            put_antlr_literal(&choice, terminal_text(s->text));
        }
    }
    size_t bar = strlen(" | ");
    if (!choice.text.count)
        region_fail(x->memory, GS_USAGE, "no token can match %s; correct the pattern",
                    token_pattern_text(x->memory, shape));
    return region_copy(x->memory, choice.text.at + bar, choice.text.count - bar);
}

const char *antlr_lexer(writer *w, const char **choices)
{
    const grammar *g = w->outline.grammar;
    lexer x = {w->memory, .letters = token_pattern_new(w->memory, "[" LETTERS "]")->first};
    find_kinds(&x, g);
    for_each (s, &g->symbols)
        if (s->is_word && terminal_is_pattern(s->text))
            choices[s - g->symbols.at] =
                choice_text(&x, g, token_pattern_new(w->memory, terminal_text(s->text)));
    writer rules = {.memory = w->memory};
    for_each (kind, &x.kinds) {
        put_format(&rules, "%s : ", kind->name);
        put_pattern(&rules, &x, kind->shape);
        put(&rules, " ;\n");
    }
    return region_copy(w->memory, rules.text.at, rules.text.count);
}
