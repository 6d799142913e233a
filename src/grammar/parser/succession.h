/* A smoothed model of which kind of token follows which, derived from the grammar's counts. A kind
 * is the node of a word class or of a word that longer bodies name, or sentence_edge. */
#ifndef GRAMMAR_PARSER_SUCCESSION_H
#define GRAMMAR_PARSER_SUCCESSION_H

#include "grammar/parser/index.h"

/* For one thread, as it works out each kind's successors on first use. */
typedef struct succession succession;

succession *succession_new(region *memory, const parser *p);
/* The probability that `next` follows `previous`. Never 0. */
double succession_odds(succession *s, node_id previous, node_id next);

static inline node_id sentence_edge(const parser *p)
{
    return (node_id)p->symbols.count;
}

/* The kind of an unknown word where the grammar has no word classes. */
static inline node_id classless(const parser *p)
{
    return sentence_edge(p) + 1;
}

#endif
