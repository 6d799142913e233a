/* Writes a derivation from the top down, making each rule once its body is known. */
#ifndef LEARN_STARTS_FORMAT_BUILDER_H
#define LEARN_STARTS_FORMAT_BUILDER_H

#include "grammar/grammar.h"

typedef struct {
    region *memory;
    grammar *grammar;
    id_list symbols; /* a stack of unfinished bodies */
    id_list tree;
} tree_builder;

typedef struct {
    symbol_id head;
    size_t slot, body; /* in `tree` and in `symbols` */
} open_rule;

static inline void add_symbols(tree_builder *b, const symbol_id *symbols, size_t count)
{
    vec_append(b->memory, &b->symbols, symbols, count);
}

/* Its head becomes the next symbol of the rule around it. */
static inline open_rule begin_rule(tree_builder *b, symbol_id head)
{
    add_symbols(b, &head, 1);
    vec_push(b->memory, &b->tree, ID_NONE);
    return (open_rule){head, b->tree.count - 1, b->symbols.count};
}

static inline void end_rule(tree_builder *b, open_rule r)
{
    b->tree.at[r.slot] = grammar_rule(b->grammar, r.head, b->symbols.at + r.body,
                                      (uint32_t)(b->symbols.count - r.body));
    b->symbols.count = r.body;
}

/* Ends a rule with the type `next`, and begins that one's: a chain needs no recursion. */
static inline open_rule chain_rule(tree_builder *b, open_rule link, symbol_id next)
{
    add_symbols(b, &next, 1);
    end_rule(b, link);
    open_rule following = begin_rule(b, next);
    following.body = --b->symbols.count;
    return following;
}

#endif
