/* GBNF, for llama.cpp. It keeps a stack for every way of reaching the next character, so rules that
 * begin alike are written as one tree of choices; written apart, their stacks multiply at each
 * level and a learned grammar never finishes loading. */
#include "formats/recursion.h"
#include "formats/terminals.h"
#include "formats/writer.h"

/* Rules in order of their bodies, which agree on the first `depth` symbols. */
typedef struct {
    const rule_id *first, *end;
    uint32_t depth;
} branch;

static symbol_id symbol_at(const writer *w, const rule_id *id, uint32_t depth)
{
    const rule *r = outline_rule(&w->outline, *id);
    return depth < r->length ? r->body[depth] : ID_NONE;
}

static const char *escape(region *memory, UChar32 character)
{
    if (control_escape(character))
        return control_escape(character);
    return region_format(memory, character < 0x80 ? "\\x%02X" : "\\U%08X", (unsigned)character);
}

static void put_word(writer *w, const char *word)
{
    if (!w->exact || !terminal_is_pattern(word)) {
        put_double_quoted(w, w->exact ? terminal_text(word) : word);
        return;
    }
    const token_pattern *shape = token_pattern_new(w->memory, terminal_text(word));
    put(w, token_pattern_joined(w->memory, shape,
                                character_set_text(w->memory, shape->first, "[^", escape),
                                character_set_text(w->memory, shape->rest, "[^", escape)));
}

static void put_choices(writer *w, branch rules, const char *separator);

/* What follows the symbols on which the rules agree. */
static void put_rest(writer *w, branch rules)
{
    for (symbol_id next; (next = symbol_at(w, rules.first, rules.depth)) != ID_NONE;
         rules.depth++) {
        put(w, w->exact ? " " : " \" \" ");
        if (next != symbol_at(w, rules.end - 1, rules.depth)) {
            put(w, "(");
            put_choices(w, rules, " | ");
            put(w, ")");
            return;
        }
        put_symbol(w, next, put_word);
    }
    if (++rules.first < rules.end) {
        put(w, w->exact ? " (" : " (\" \" (");
        put_choices(w, rules, " | ");
        put(w, w->exact ? ")?" : "))?");
    }
}

static void put_choices(writer *w, branch rules, const char *separator)
{
    region_poll(w->memory);
    for (const rule_id *first = rules.first, *end = first; first < rules.end; first = end) {
        symbol_id shared = symbol_at(w, first, rules.depth);
        while (end < rules.end && symbol_at(w, end, rules.depth) == shared)
            end++;
        put(w, first == rules.first ? "" : separator);
        put_symbol(w, shared, put_word);
        put_rest(w, (branch){first, end, rules.depth + 1});
    }
}

void write_gbnf(writer *w)
{
    static const name_style style = {"", false, '-', {"root"}, "helper-"};
    if (w->exact)
        w->outline = with_terminals(w->memory, &w->outline, true);
    w->outline = without_left_recursion(w->memory, &w->outline);
    w->names = names_in_style(w->memory, &w->outline, &style);
    put_format(w, "root ::= %s\n", w->names[w->outline.types.at[0].symbol]);
    for_each (type, &w->outline.types) {
        put_format(w, "\n%s ::= ", w->names[type->symbol]);
        put_choices(w, (branch){type->rules.at, type->rules.at + type->rules.count, 0}, " |\n    ");
        put(w, "\n");
    }
}
