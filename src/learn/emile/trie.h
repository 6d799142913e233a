/* A tree of sequences of symbols, with a value at each node. The root is node 0. */
#ifndef LEARN_EMILE_TRIE_H
#define LEARN_EMILE_TRIE_H

#include "base/table.h"
#include "grammar/grammar.h"

typedef struct {
    region *memory;
    table *children;
    id_list values; /* by node */
    uint32_t blank; /* a new node's value */
} trie;

static inline trie trie_new(region *memory, uint32_t blank)
{
    trie tree = {memory, table_new(memory), {0}, blank};
    vec_push(memory, &tree.values, blank);
    return tree;
}

/* 0 if there is none. */
static inline uint32_t trie_child(const trie *tree, uint32_t node, symbol_id next)
{
    return (uint32_t)table_get(tree->children, pair_key(node, next), 0);
}

/* Finds or adds the child. */
static inline uint32_t trie_extend(trie *tree, uint32_t node, symbol_id next)
{
    int64_t *child = table_at(tree->children, pair_key(node, next));
    if (!*child) {
        *child = (int64_t)tree->values.count;
        vec_push(tree->memory, &tree->values, tree->blank);
    }
    return (uint32_t)*child;
}

#endif
