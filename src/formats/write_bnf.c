/* The notations of parser generators and decoders: Lark, ANTLR 4 and JSGF. */
#include "formats/antlr_lexer.h"
#include "formats/recursion.h"
#include "formats/terminals.h"
#include "formats/writer.h"

/* ANTLR makes a method of each rule, at up to some 50 bytes a symbol, and Java allows 64 KiB. */
enum { SYMBOLS_IN_A_METHOD = 1000 };

typedef struct {
    name_style names;
    word_writer *put_word;
    const char *before_head, *after_head, *between_symbols, *between_rules, *after_rules;
} notation;

static const char *start_name(const writer *w)
{
    return w->names[w->outline.types.at[0].symbol];
}

static void put_choice(writer *w, const notation *n, const char *name, const rule_id *first,
                       const rule_id *end)
{
    put_format(w, "\n%s%s%s", n->before_head, name, n->after_head);
    for (const rule_id *id = first; id < end; id++) {
        put(w, id == first ? "" : n->between_rules);
        put_body(w, *id, n->put_word, n->between_symbols);
    }
    put(w, n->after_rules);
}

static void put_types(writer *w, const notation *n)
{
    for_each (type, &w->outline.types)
        put_choice(w, n, w->names[type->symbol], type->rules.at,
                   type->rules.at + type->rules.count);
}

static void put_lark_terminal(writer *w, const char *terminal)
{
    put_double_quoted(w, terminal_text(terminal));
}

static void write_exact_lark(writer *w, notation lark)
{
    w->outline = with_terminals(w->memory, &w->outline, true);
    const grammar *g = w->outline.grammar;
    const char *const *patterns = name_patterns(w->memory, g);
    const char **names = names_in_style(w->memory, &w->outline, &lark.names);
    for (symbol_id id = 0; id < g->symbols.count; id++)
        names[id] = patterns[id] ? patterns[id] : names[id];
    w->names = names;
    lark.put_word = put_lark_terminal;
    lark.between_symbols = " ";
    put_format(w, "start: %s\n", start_name(w));
    put_types(w, &lark);
    put(w, "\n");
    for (symbol_id id = 0; id < g->symbols.count; id++)
        if (patterns[id])
            put_format(w, "%s: /%s/\n", patterns[id], terminal_text(g->symbols.at[id].text));
}

/* With spaces ignored, Lark would also accept words that run together. "!" keeps words in trees. */
void write_lark(writer *w)
{
    static const notation lark = {
        {"", true, '_', {"start"}, "_"}, put_double_quoted, "!", ": ", " _SP ", "\n    | ", "\n"};
    if (w->exact) {
        write_exact_lark(w, lark);
        return;
    }
    w->names = names_in_style(w->memory, &w->outline, &lark.names);
    put_format(w, "start: _SP? %s _SP?\n_SP: /[ \\t\\r\\n]+/\n", start_name(w));
    put_types(w, &lark);
}

static void put_antlr_word(writer *w, const char *word)
{
    put_antlr_literal(w, w->exact ? terminal_text(word) : word);
}

/* The end of the rules from `first` on that one Java method can hold. */
static const rule_id *end_of_part(const writer *w, const rule_id *first, const rule_id *end)
{
    const rule_id *id = first;
    for (size_t symbols = 0; id < end && symbols < SYMBOLS_IN_A_METHOD; id++)
        symbols += outline_rule(&w->outline, *id)->length;
    return id;
}

/* A large type chooses between parts, each a rule of its own. */
static void put_antlr_type(writer *w, const notation *n, const outline_type *type)
{
    const char *name = w->names[type->symbol];
    const rule_id *first = type->rules.at, *end = first + type->rules.count;
    if (end_of_part(w, first, end) == end) {
        put_choice(w, n, name, first, end);
        return;
    }
    size_t parts = 0;
    for (const rule_id *next; first < end; first = next) {
        next = end_of_part(w, first, end);
        put_choice(w, n, region_format(w->memory, "part%zu_%s", ++parts, name), first, next);
    }
    put_format(w, "\n%s", name);
    for (size_t part = 1; part <= parts; part++)
        put_format(w, "%spart%zu_%s", part == 1 ? n->after_head : n->between_rules, part, name);
    put(w, n->after_rules);
}

/* The prefix keeps rules' names apart from the keywords of every target language. UNKNOWN is a
 * longer match than any word with which other text begins. */
void write_antlr(writer *w)
{
    static const notation antlr = {{"r_", false, '_', {NULL}, "h"},
                                   put_antlr_word,
                                   "",
                                   "\n    : ",
                                   " ",
                                   "\n    | ",
                                   "\n    ;\n"};
    if (w->exact)
        w->outline = with_terminals(w->memory, &w->outline, false);
    w->outline = without_left_recursion(w->memory, &w->outline);
    const char **names = names_in_style(w->memory, &w->outline, &antlr.names);
    w->names = names;
    const char *lexer = w->exact ? antlr_lexer(w, names)
                                 : "SPACE : [ \\t\\r\\n]+ -> skip ;\nUNKNOWN : ~[ \\t\\r\\n]+ ;\n";
    put_format(w, "grammar Gramstore;\n\nstart : %s EOF ;\n", start_name(w));
    for_each (type, &w->outline.types)
        put_antlr_type(w, &antlr, type);
    put_format(w, "\n%s", lexer);
}

/* Quotes only where they are needed, since recognisers look a token up as it is written. */
static void put_jsgf_word(writer *w, const char *word)
{
    if (!strpbrk(word, ";=|*+<>()[]{}/\"")) {
        put(w, word);
        return;
    }
    put(w, "\"");
    for (; *word; word++)
        put_format(w, "%s%c", *word == '"' || *word == '\\' ? "\\" : "", *word);
    put(w, "\"");
}

static void bracket_names(writer *w)
{
    const char **names = NEW(w->memory, const char *, w->outline.grammar->symbols.count);
    for_each (type, &w->outline.types)
        names[type->symbol] = region_format(w->memory, "<%s>", w->names[type->symbol]);
    w->names = names;
}

void write_jsgf(writer *w)
{
    static const notation jsgf = {{"", false, '_', {"start", "NULL", "VOID"}, "_"},
                                  put_jsgf_word,
                                  "",
                                  " = ",
                                  " ",
                                  "\n    | ",
                                  ";\n"};
    symbol_id nested = self_embedding_type(w->memory, &w->outline);
    if (nested != ID_NONE)
        region_fail(w->memory, GS_USAGE,
                    "JSGF allows only right recursion, which cannot express %s, since it can nest "
                    "inside itself; export a part with --type or --min-frequency, or use --to gbnf",
                    outline_text(&w->outline, nested));
    w->outline = without_left_recursion(w->memory, &w->outline);
    w->names = names_in_style(w->memory, &w->outline, &jsgf.names);
    bracket_names(w);
    put_format(w, "#JSGF V1.0 UTF-8;\ngrammar gramstore;\n\npublic <start> = %s;\n", start_name(w));
    put_types(w, &jsgf);
}
