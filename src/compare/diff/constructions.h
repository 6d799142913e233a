/* What the drift test counts in the old and the new sentences: each once in a sentence. */
#ifndef COMPARE_DIFF_CONSTRUCTIONS_H
#define COMPARE_DIFF_CONSTRUCTIONS_H

#include "compare/diff/diff.h"
#include "compare/groups.h"

typedef enum {
    OF_RULE,
    OF_WORD,
    OF_NEIGHBOURS, /* as neighbours_at gives them */
    OF_NESTING,    /* an id among `nestings` */
    OF_HEAD,       /* counted only as a whole */
    /* The feature before it again, but among the sentences that have its head or its left word. */
    OF_OPTION
} construction_kind;

typedef struct {
    construction_kind kind;
    uint64_t key;
} construction;

typedef struct {
    grouping *sides;   /* the old sentences, then the new; no groups if either is empty */
    bool reparsed;     /* else the derivations are the stored ones */
    derivation *trees; /* by row */
    feature_index index;
    VEC(construction) features;
    interner *nestings;
} constructions;

/* For any node but the root. */
static inline nesting nesting_at(const node_list *nodes, const tree_node *node)
{
    return (nesting){nodes->at[node->parent].rule, node->place, node->rule};
}

constructions constructions_of(const version_diff *c);

#endif
