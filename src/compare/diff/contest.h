/* Samples of the old and the new sentences, derived under one grammar, for the drift test. */
#ifndef COMPARE_DIFF_CONTEST_H
#define COMPARE_DIFF_CONTEST_H

#include "compare/diff/diff.h"
#include "compare/drift.h"

typedef struct {
    sentence_id sentence;
    derivation tree;
} entrant;

/* Two words side by side. ID_NONE stands for the start or the end of the sentence. */
typedef struct {
    symbol_id left, right;
} neighbours;

typedef struct {
    version_view *holder; /* the version whose corpus has both sides */
    bool complete[SIDES]; /* the sample has every sentence of the side */
    bool reparsed;        /* else the derivations are the stored ones */
    specimen_list specimens;
    VEC(entrant) entrants; /* one for each specimen */
    id_list choice_of;     /* by feature */
    /* Features are rules, then words, then neighbours, then nestings. */
    uint32_t first_word, first_neighbours, first_nesting;
    interner *neighbours, *nestings;
} contest;

/* For any node but the root. */
static inline nesting nesting_at(const node_list *nodes, const tree_node *node)
{
    return (nesting){nodes->at[node->parent].rule, node->place, node->rule};
}

/* The words on either side of a gap, from 0 up to the sentence's length. */
static inline neighbours neighbours_at(const sentence *s, uint32_t gap)
{
    return (neighbours){gap ? s->words[gap - 1] : ID_NONE,
                        gap < s->length ? s->words[gap] : ID_NONE};
}

contest contest_of(const version_diff *c);

#endif
