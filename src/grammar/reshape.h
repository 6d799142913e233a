/* Edits that depend on where a rule is used, and so work on the derivations themselves. */
#ifndef GRAMMAR_RESHAPE_H
#define GRAMMAR_RESHAPE_H

#include "grammar/model.h"

/* As a label: the node goes, and its children take its place in its parent. */
#define SPLICED ID_NONE

typedef struct {
    sentence_id sentence;
    uint32_t index; /* in its derivation */
    symbol_id type;
    rule_id parent;
    uint32_t place; /* in the parent's body */
} inner_node;

/* Returns the node's new label, which may be its type. */
typedef symbol_id node_labeller(const void *context, inner_node node);

/* Relabels every node of `type` (of any, if ID_NONE) but the roots, and gives the derivations the
 * rules that they then need. Splicing inlines a type; a new label splits it. The model must be
 * refreshed. Returns the number of nodes that it read. */
size_t model_reshape(model *m, symbol_id type, node_labeller *label, const void *context);

#endif
