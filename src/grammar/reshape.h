/* Edits that depend on where a rule is used, and so work on the derivations themselves. */
#ifndef GRAMMAR_RESHAPE_H
#define GRAMMAR_RESHAPE_H

#include "grammar/model.h"

/* As a label: the node goes, and its children take its place in its parent. */
#define SPLICED ID_NONE

/* The new label of a node that fills position `place` of the rule `parent`. */
typedef symbol_id node_labeller(const void *context, rule_id parent, uint32_t place);

/* Relabels every node of `type` but the roots, and gives the derivations the rules that they then
 * need. Splicing inlines the type; a new label splits it. The model must be refreshed. Returns the
 * number of nodes that it read. */
size_t model_reshape(model *m, symbol_id type, node_labeller *label, const void *context);

#endif
