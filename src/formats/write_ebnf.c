/* EBNF for people, in the notation of the XML standard. */
#include "formats/expression.h"
#include "formats/terminals.h"
#include "formats/writer.h"

/* A longer choice has a line for each alternative. */
enum { LINE_WIDTH = 80 };

typedef struct {
    writer *out;
    definitions defined;
    id_list order; /* the types, as they are first named */
    bool *listed;
} page;

static const char *escape(region *memory, UChar32 character)
{
    if (character > ' ' && character <= '~' && !is_one_of(character, "^-]#"))
        return region_format(memory, "%c", character);
    return region_format(memory, "#x%X", (unsigned)character);
}

static void put_set(writer *w, const USet *set)
{
    put(w, character_set_text(w->memory, set, "[^", escape));
}

/* The notation has no counts. */
static void put_pattern(writer *w, const token_pattern *shape)
{
    bool endless = shape->longest == ANY_LENGTH;
    put_set(w, shape->first);
    if (endless && shape->shortest == 1 && uset_equals(shape->first, shape->rest)) {
        put(w, "+");
        return;
    }
    for (uint32_t i = 1; i < (endless ? shape->shortest + 1 : shape->longest); i++) {
        put(w, " ");
        put_set(w, shape->rest);
        put(w, i < shape->shortest ? "" : endless ? "*" : "?");
    }
}

/* The notation has no escapes, so a literal is cut at a control character or a second kind of
 * quote. */
static size_t literal_piece(slice text)
{
    size_t size = 0;
    for (size_t next = 0; next < text.size && !u_isISOControl(next_character(text, &next));
         size = next)
        if (memchr(text.at, '"', next) && memchr(text.at, '\'', next))
            break;
    return size;
}

static void put_literal(writer *w, slice text, bool as_one)
{
    bool grouped = as_one && literal_piece(text) < text.size && count_characters(text) > 1;
    put(w, grouped ? "(" : "");
    for (size_t size; text.size; text = slice_between(text, size, text.size)) {
        size = literal_piece(text);
        char quote = memchr(text.at, '"', size) ? '\'' : '"';
        if (size)
            put_format(w, "%c%.*s%c", quote, (int)size, text.at, quote);
        else
            put_format(w, "#x%X", (unsigned)next_character(text, &size));
        put(w, size < text.size ? " " : "");
    }
    put(w, grouped ? ")" : "");
}

static void put_leaf(page *p, const expression *e, bool as_one)
{
    writer *w = p->out;
    if (!expression_is_word(&p->defined, e)) {
        put(w, w->names[e->symbol]);
        if (!p->listed[e->symbol])
            vec_push(w->memory, &p->order, e->symbol);
        p->listed[e->symbol] = true;
        return;
    }
    const char *word = outline_text(&w->outline, e->symbol);
    if (w->exact && terminal_is_pattern(word))
        put_pattern(w, token_pattern_new(w->memory, terminal_text(word)));
    else
        put_literal(w, slice_of(w->exact ? terminal_text(word) : word), as_one);
}

static void put_expression(page *p, const expression *e, const char *between_choices,
                           expression_kind within)
{
    static const char *const marks[] = {[OPTION] = "?", [ANY_NUMBER] = "*", [ONE_OR_MORE] = "+"};
    if (e->kind == SYMBOL) {
        put_leaf(p, e, within >= OPTION);
        return;
    }
    bool grouped = e->kind == CHOICE ? within != SYMBOL : e->kind == SEQUENCE && within >= OPTION;
    put(p->out, grouped ? "(" : "");
    for (uint32_t i = 0; i < e->count; i++) {
        put(p->out, !i ? "" : e->kind == CHOICE ? between_choices : " ");
        put_expression(p, e->parts[i], " | ", e->kind);
    }
    put(p->out, grouped ? ")" : e->kind >= OPTION ? marks[e->kind] : "");
}

static void put_definition(page *p, symbol_id type)
{
    writer *w = p->out;
    region_poll(w->memory);
    size_t line = w->text.count;
    put_format(w, "%s ::= ", w->names[type]);
    size_t body = w->text.count;
    put_expression(p, p->defined.of.at[type], " | ", SYMBOL);
    if (w->text.count - line > LINE_WIDTH) {
        w->text.count = body;
        put_expression(p, p->defined.of.at[type], "\n    | ", SYMBOL);
    }
    const grammar *g = w->outline.grammar;
    if (type < g->symbols.count && !g->symbols.at[type].traits.helper &&
        !has_given_name(&g->symbols.at[type]))
        put_format(w, "  /* %s */", g->symbols.at[type].text);
    put(w, "\n");
}

void write_ebnf(writer *w)
{
    if (w->exact)
        w->outline = with_terminals(w->memory, &w->outline, true);
    else
        put(w, "/* Spaces stand between the words. */\n");
    page p = {w, .defined = definitions_of(w->memory, &w->outline)};
    w->names = name_by_contents(w->memory, &p.defined, w->exact);
    p.listed = NEW(w->memory, bool, p.defined.of.count);
    vec_push(w->memory, &p.order, w->outline.types.at[0].symbol);
    p.listed[p.order.at[0]] = true;
    for (size_t i = 0; i < p.order.count; i++)
        put_definition(&p, p.order.at[i]);
}
