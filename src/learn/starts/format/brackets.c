/* First analyses in which brackets nest. A descent alone seldom finds them in long samples. */
#include "learn/starts/format/builder.h"
#include "learn/starts/format/syntax.h"

/* From the loosest to the tightest. A line break is looser than all. */
static const char SEPARATORS[] = ";,";
enum { SEPARATOR_LEVELS = sizeof SEPARATORS };

typedef enum { GROUP, LIST, LINK } type_role;

typedef struct {
    type_role role;
    symbol_id opener; /* of the bracket around; S at the top */
    symbol_id detail[2];
} type_key;

typedef struct {
    region *memory;
    const syntax_view *view;
    grammar *grammar;
    nesting_style style;
    interner *type_keys;
    id_list types;
    const symbol_id *words;
    id_list ends; /* by position: where the word, or the group that it opens, ends */
    tree_builder out;
} nester;

typedef struct {
    uint32_t start, end;
} stretch_of_words;

static symbol_id type_for(nester *n, type_key key)
{
    uint32_t id = interner_add(n->type_keys, &key, sizeof key);
    vec_reserve(n->memory, &n->types, id + 1);
    if (id == n->types.count)
        vec_push(n->memory, &n->types, grammar_new_type(n->grammar));
    return n->types.at[id];
}

static void add_content(nester *n, symbol_id opener, stretch_of_words inside);

/* Tags of every name hold the same things. */
static symbol_id bracket_kind(const nester *n, symbol_id opener)
{
    return view_lexeme(n->view, opener)->length > 1 ? ID_NONE : opener;
}

static void add_item(nester *n, uint32_t at)
{
    uint32_t end = n->ends.at[at];
    if (end == at + 1) {
        add_symbols(&n->out, &n->words[at], 1);
        return;
    }
    symbol_id kind = bracket_kind(n, n->words[at]);
    open_rule group = begin_rule(&n->out, type_for(n, (type_key){GROUP, kind, {0}}));
    add_symbols(&n->out, &n->words[at], 1);
    if (end > at + 2)
        add_content(n, kind, (stretch_of_words){at + 1, end - 1});
    add_symbols(&n->out, &n->words[end - 1], 1);
    end_rule(&n->out, group);
}

static void add_flat(nester *n, symbol_id head, stretch_of_words part)
{
    open_rule flat = begin_rule(&n->out, head);
    for (uint32_t at = part.start; at < part.end; at = n->ends.at[at])
        add_item(n, at);
    end_rule(&n->out, flat);
}

static void add_chain(nester *n, symbol_id opener, stretch_of_words part)
{
    type_key state = {LINK, opener, {0}};
    open_rule link = begin_rule(&n->out, type_for(n, state));
    for (uint32_t at = part.start; at < part.end; at = n->ends.at[at]) {
        add_item(n, at);
        const lexeme *l = view_lexeme(n->view, n->words[at]);
        if (n->ends.at[at] == part.end)
            break;
        /* A space says too little of what may follow. */
        state.detail[1] = n->style == NEST_LONG_CHAIN || l->gap ? state.detail[0] : 0;
        state.detail[0] = vec_last(&n->out.symbols);
        link = chain_rule(&n->out, link, type_for(n, state));
    }
    end_rule(&n->out, link);
}

static bool separates(const nester *n, uint32_t at, uint32_t level)
{
    const lexeme *l = view_lexeme(n->view, n->words[at]);
    return level ? l->length == 1 && *lexeme_text(n->view->corpus, l) == SEPARATORS[level - 1]
                 : l->gap >= GAP_BREAK;
}

static void add_list(nester *n, symbol_id opener, stretch_of_words part, uint32_t level)
{
    symbol_id list = type_for(n, (type_key){LIST, opener, {level}});
    if (level == SEPARATOR_LEVELS) {
        add_flat(n, list, part);
        return;
    }
    open_rule link = begin_rule(&n->out, list);
    for (uint32_t start = part.start, at;; start = at) {
        for (at = start; at < part.end && !separates(n, at, level);)
            at = n->ends.at[at];
        if (at > start)
            add_list(n, opener, (stretch_of_words){start, at}, level + 1);
        /* The separator, and any space after it. */
        for (start = at; at < part.end && (at == start || view_lexeme(n->view, n->words[at])->gap);)
            add_item(n, at++);
        if (at == part.end)
            break;
        link = chain_rule(&n->out, link, list);
    }
    end_rule(&n->out, link);
}

static void add_content(nester *n, symbol_id opener, stretch_of_words inside)
{
    if (n->style == NEST_LISTS)
        add_list(n, opener, inside, 0);
    else if (n->style == NEST_AS_WHOLE)
        add_flat(n, START_SYMBOL, inside);
    else if (n->style == NEST_FLAT)
        add_flat(n, type_for(n, (type_key){LIST, opener, {0}}), inside);
    else
        add_chain(n, opener, inside);
}

static void match_brackets(nester *n, const sentence *s)
{
    id_list *open = &n->out.symbols;
    vec_resize(n->memory, &n->ends, s->length);
    vec_reserve(n->memory, open, s->length);
    open->count = 0;
    for (uint32_t at = 0; at < s->length; at++) {
        int nesting = view_lexeme(n->view, s->words[at])->nesting;
        n->ends.at[at] = at + 1;
        if (nesting > 0)
            open->at[open->count++] = at;
        else if (nesting < 0 && open->count)
            n->ends.at[open->at[--open->count]] = at + 1;
    }
}

void derive_nested(searcher *c, const syntax_view *view, nesting_style style)
{
    region *scratch = region_child(c->memory);
    nester n = {scratch,
                view,
                c->trial->grammar,
                style,
                .out = {scratch, .grammar = c->trial->grammar},
                .type_keys = interner_new(scratch)};
    for_each (s, &c->trial->sentences) {
        if (!s->count)
            continue;
        n.words = s->words;
        n.out.tree.count = 0;
        match_brackets(&n, s);
        if (style == NEST_AS_WHOLE || style == NEST_FLAT) {
            add_flat(&n, START_SYMBOL, (stretch_of_words){0, s->length});
        } else {
            open_rule root = begin_rule(&n.out, START_SYMBOL);
            add_content(&n, START_SYMBOL, (stretch_of_words){0, s->length});
            end_rule(&n.out, root);
        }
        model_derive(c->trial, (sentence_id)(s - c->trial->sentences.at),
                     derivation_of(&n.out.tree));
    }
    region_close(scratch);
}
