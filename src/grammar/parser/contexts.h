/* Which tokens can stand on either side of a symbol. These sets keep the chart from building what
 * no whole sentence can use, and so make left- and right-branching chains linear.
 *
 * A set holds kinds of token: a word class, a word that longer bodies name, or the sentence's edge.
 * Past MOST_KINDS, kinds share bits, which only lets more through. */
#ifndef GRAMMAR_PARSER_CONTEXTS_H
#define GRAMMAR_PARSER_CONTEXTS_H

#include "grammar/parser/index.h"

enum { EDGE_KIND = 0, EMPTY_SET = 0, MOST_KINDS = 1024 };

/* The kinds of a neighbouring token. With none, it could be anything. */
typedef struct {
    const uint32_t *kinds;
    uint32_t count;
} neighbour;

void contexts_build(parser *p);

static inline bool set_admits(const parser *p, set_id set, neighbour token)
{
    const uint64_t *bits = p->sets.at + (size_t)set * p->set_width;
    for (uint32_t i = 0; i < token.count; i++)
        if (bits[token.kinds[i] / 64] >> token.kinds[i] % 64 & 1)
            return true;
    return !token.count;
}

#endif
