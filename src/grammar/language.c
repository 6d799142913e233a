#include "grammar/language.h"

#include "grammar/exclude.h"
#include "grammar/language/helpers.h"
#include "grammar/parser.h"

void language_expand(grammar *g, open_members members)
{
    region *scratch = region_child(g->memory);
    id_list open = {0};
    for (symbol_id type = 0, end = (symbol_id)g->symbols.count; type < end; type++) {
        if (!g->symbols.at[type].traits.order || !g->symbols.at[type].counts.rules)
            continue;
        if (is_open(g, type))
            vec_push(scratch, &open, type);
        else
            expand_bodies(g, type, scratch);
    }
    if (members == NEW_MEMBERS && open.count)
        expand_members(g, &open, scratch);
    language_exclude(g);
    region_close(scratch);
}

/* ---- The way back ---- */

/* A node of the expanded derivation whose body is being read. */
typedef struct {
    const symbol_id *next, *end;
    symbol_id head; /* ID_NONE if the node is left out */
    bool hides;     /* the nodes below it */
    size_t body;    /* where its flat body begins among `symbols` */
    size_t place;   /* of its flat rule in the result */
} open_node;

typedef struct {
    region *memory;
    const grammar *expanded;
    grammar *stored;
    const rule_id *next_rule;
    const symbol_id *next_guess, *next_word;
    VEC(open_node) open;
    id_list symbols; /* the flat bodies of the open nodes, end to end */
    id_list *flat;
} flattening;

static void open_next(flattening *f)
{
    rule_id id = *f->next_rule++;
    const rule *r = id == GUESSED_RULE ? NULL : &f->expanded->rules.at[id];
    symbol_id head = r ? r->head : *f->next_guess++;
    const symbol *type = &f->expanded->symbols.at[head];
    bool hidden = f->open.count && vec_last(&f->open).hides;
    bool added = type->traits.helper && type->origin == ID_NONE;
    open_node node = {.head = hidden || added ? ID_NONE : head,
                      .hides = hidden || lends_members(type),
                      .place = f->flat->count};
    if (node.head != ID_NONE) {
        vec_push(f->memory, &f->symbols, head);
        vec_push(f->memory, f->flat, ID_NONE);
    }
    node.body = f->symbols.count;
    if (r) {
        node.next = r->body;
        node.end = r->body + r->length;
    } else {
        vec_push(f->memory, &f->symbols, *f->next_word++);
    }
    vec_push(f->memory, &f->open, node);
}

static void close_last(flattening *f)
{
    const open_node *node = &f->open.at[--f->open.count];
    if (node->head == ID_NONE)
        return;
    f->flat->at[node->place] = grammar_rule(f->stored, node->head, f->symbols.at + node->body,
                                            (uint32_t)(f->symbols.count - node->body));
    f->symbols.count = node->body;
}

void language_flatten(const grammar *expanded, derivation tree, const symbol_id *guesses,
                      const symbol_id *words, grammar *stored, region *memory, id_list *flat)
{
    flattening f = {memory, expanded, stored, tree.rules, guesses, words, .flat = flat};
    flat->count = 0;
    for (open_next(&f); f.open.count;) {
        open_node *node = &vec_last(&f.open);
        if (node->next == node->end)
            close_last(&f);
        else if (is_word(expanded, *node->next++))
            vec_push(memory, &f.symbols, *f.next_word++);
        else
            open_next(&f);
    }
    vec_free(&f.open);
    vec_free(&f.symbols);
}
