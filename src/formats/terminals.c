#include "formats/terminals.h"

#include "formats/names.h"
#include "grammar/exact.h"
#include "grammar/transfer.h"

typedef struct {
    region *memory;
    transfer types;
    bool joined;
    id_list body;
    text_buffer text;
} rewriter;

static void end_terminal(rewriter *w)
{
    if (w->text.count)
        vec_push(w->memory, &w->body, grammar_word(w->types.to, w->text.at, w->text.count));
    w->text.count = 0;
}

static void add_rule(rewriter *w, symbol_id head)
{
    end_terminal(w);
    grammar *g = w->types.to;
    symbol_id twin = transfer_symbol(&w->types, head);
    g->symbols.at[twin].text = w->types.from->symbols.at[head].text;
    grammar_count(g, grammar_rule(g, twin, w->body.at, (uint32_t)w->body.count), 1, 0);
    w->body.count = 0;
}

static void rewrite_rule(rewriter *w, const rule *r)
{
    const grammar *g = w->types.from;
    for (uint32_t i = 0; i < r->length; i++) {
        if (!w->joined || !is_word(g, r->body[i]))
            end_terminal(w);
        if (!is_word(g, r->body[i])) {
            vec_push(w->memory, &w->body, transfer_symbol(&w->types, r->body[i]));
            continue;
        }
        vec_append(w->memory, &w->text, "'", !w->text.count);
        append_exact_text(w->memory, g->symbols.at[r->body[i]].text, &w->text);
    }
    add_rule(w, r->head);
}

outline with_terminals(region *memory, const outline *o, bool joined)
{
    rewriter w = {memory, transfer_begin(memory, o->grammar, grammar_new(memory)),
                  .joined = joined};
    for_each (type, &o->types) {
        type_traits traits = o->grammar->symbols.at[type->symbol].traits;
        const token_pattern *shape = traits.open == OPEN_TO_ANY && traits.pattern
                                         ? token_pattern_new(memory, traits.pattern)
                                         : NULL;
        if (shape) {
            const char *terminal = region_format(memory, "/%s", token_pattern_text(memory, shape));
            vec_append(memory, &w.text, terminal, strlen(terminal));
            add_rule(&w, type->symbol);
        }
        for_each (id, &type->rules) {
            const rule *r = outline_rule(o, *id);
            if (!shape || !rule_is_lexical(r) ||
                !token_pattern_matches(shape, outline_text(o, r->body[0])))
                rewrite_rule(&w, r);
        }
    }
    symbol_id start = transfer_symbol(&w.types, o->types.at[0].symbol);
    return outline_of(memory, w.types.to, (outline_choice){start, .reachable_only = true});
}

const char *pattern_name(const token_pattern *shape)
{
    const USet *first = shape->first;
    bool lower = uset_contains(first, 'a'), upper = uset_contains(first, 'A');
    if (uset_contains(first, UCHAR_MAX_VALUE))
        return "text";
    if (uset_contains(first, ' ') || uset_contains(first, '\n'))
        return uset_contains(first, ' ') ? "space" : "newline";
    if (!lower && !upper && uset_contains(first, '1'))
        return "number";
    if (shape->longest == 1)
        return "letter";
    return upper && !lower ? "capitalised" : "name";
}

const char *const *name_patterns(region *memory, const grammar *g)
{
    const char **names = NEW(memory, const char *, g->symbols.count);
    interner *taken = interner_new(memory);
    for_each (s, &g->symbols)
        if (s->is_word && terminal_is_pattern(s->text))
            names[s - g->symbols.at] = name_apart(
                memory, taken,
                in_capitals(memory,
                            pattern_name(token_pattern_new(memory, terminal_text(s->text)))));
    return names;
}
