/* Samples of the old and the new sentences, derived under one grammar, for the drift test. */
#ifndef COMPARE_DIFF_CONTEST_H
#define COMPARE_DIFF_CONTEST_H

#include "compare/diff/diff.h"
#include "compare/drift.h"

typedef struct {
    sentence_id sentence;
    derivation tree;
} entrant;

typedef struct {
    portrait *holder;     /* the version whose corpus has both sides */
    bool complete[SIDES]; /* the sample has every sentence of the side */
    bool reparsed;        /* else the derivations are the stored ones */
    specimen_list specimens;
    VEC(entrant) entrants; /* one for each specimen */
    id_list choice_of;     /* by feature */
    /* Features are rules, then words from `first_word` on, then nestings from `first_nesting`. */
    uint32_t first_word, first_nesting;
    interner *nestings;
} contest;

/* For any node but the root. */
static inline nesting nesting_at(const node_list *nodes, const tree_node *node)
{
    return (nesting){nodes->at[node->parent].rule, node->place, node->rule};
}

contest contest_of(const comparison *c);

#endif
