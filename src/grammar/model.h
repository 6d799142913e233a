/* A model is a grammar with distinct sentences and their derivations. Changing a derivation
 * through these functions keeps the rules' frequencies equal to their uses. */
#ifndef GRAMMAR_MODEL_H
#define GRAMMAR_MODEL_H

#include "grammar/grammar.h"

typedef uint32_t sentence_id;

typedef struct {
    const symbol_id *words;
    uint32_t length;
    uint32_t origin; /* its id in the store or the model it came from; ID_NONE if new */
    int64_t count;   /* times it came in */
    derivation tree;
    int64_t stored_count;
    derivation stored_tree;
} sentence;

typedef struct {
    region *memory;
    grammar *grammar;
    VEC(sentence) sentences;
    interner *sentence_keys;
    bool search_cut_short; /* its budget ended a search that was still gaining */
} model;

/* One node of a derivation, over the words from `start` up to `end`. */
typedef struct {
    rule_id rule;
    uint32_t start, end;
    uint32_t parent; /* an index among the nodes; ID_NONE for the root */
    uint32_t place;  /* its position in the parent's body */
} tree_node;

typedef VEC(tree_node) node_list;

model *model_new(region *memory);

/* Finds or adds a sentence, and adds `count`, which may be negative, to its count. */
sentence_id model_add_sentence(model *m, const symbol_id *words, uint32_t length, int64_t count);
/* ID_NONE for a sentence that was never added. */
sentence_id model_find_sentence(const model *m, const symbol_id *words, uint32_t length);
/* Copies `tree`, which may be empty, as the sentence's derivation. */
void model_derive(model *m, sentence_id id, derivation tree);
/* Derives a sentence by one rule, S -> its words. */
void model_derive_flat(model *m, sentence_id id);

/* A model to experiment on, holding the listed sentences (all, if `chosen` is NULL) under new ids.
 * With `derived` it also holds their derivations and the rules that have priors; without, no rules.
 * Each symbol's and sentence's `origin` is its id in `m`. `m` must be refreshed. */
model *model_draft(region *memory, const model *m, const id_list *chosen, bool derived);
/* A copy of a refreshed model with the same symbol ids, sentence ids and origins, and only the
 * live rules, renumbered. It shares nothing with `m`. */
model *model_copy(region *memory, const model *m);

/* Replaces `nodes` with the derivation's, in the same order. */
void derivation_nodes(const grammar *g, derivation tree, region *memory, node_list *nodes);
/* Whether `tree`, whose ids may be anything, derives exactly these words from S by live rules. */
bool derivation_yields(const grammar *g, derivation tree, const symbol_id *words, uint32_t length,
                       region *memory);

static inline derivation derivation_of(const id_list *rules)
{
    return (derivation){rules->at, (uint32_t)rules->count};
}

static inline bool derivations_equal(derivation a, derivation b)
{
    return a.length == b.length &&
           (!a.length || memcmp(a.rules, b.rules, a.length * sizeof(rule_id)) == 0);
}

#endif
