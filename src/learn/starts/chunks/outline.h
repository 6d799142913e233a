/* A sentence's phrase structure, from the parts of speech of its words.
 *
 *     the old king ( of Moab ) went to the river , and fell .
 *     [  chunk   ] [  aside  ]         [ chunk ]                units, like each other word
 *     [     noun phrase      ]      [ adpositional ]
 *                              [        verb phrase        ]
 *     [                      clause                        ]                           */
#ifndef LEARN_STARTS_CHUNKS_OUTLINE_H
#define LEARN_STARTS_CHUNKS_OUTLINE_H

#include "learn/starts/chunks/layout.h"

/* A node's shape is the category of a phrase, or one of these. */
enum { WORD_SHAPE = NO_CATEGORY, CHUNK_SHAPE = PHRASE_CATEGORIES, SHAPES };
enum { FORMS = 2 * SHAPES };

/* Positions and children go in reading order. The first nodes are the words. */
typedef struct {
    uint32_t start, end;
    uint32_t first_child, last_child, next; /* nodes; ID_NONE where there is none */
    uint32_t partner;                       /* of a word that opens an aside */
    class_id broad;                         /* of its first word */
    uint8_t shape;
    bool ends_in_verb_phrase;
    uint8_t part; /* that its head plays */
    uint8_t kind; /* of a word. A bracket with no partner, or a joiner with no words, is a break */
} outline_node;

/* A phrase that can still take dependents. */
typedef struct {
    uint32_t node;
    bool has_dependent;
    bool needs_verb; /* a clause, until its subject is over */
} open_phrase;

typedef struct {
    region *memory;
    const layout *plan;
    VEC(outline_node) nodes;
    id_list units;
    VEC(open_phrase) open;
} outline;

/* Returns the root, which lasts until the next call. */
const outline_node *outline_sentence(outline *o, const sentence *s, const class_id *class_of);

static inline bool is_phrase(const outline_node *node)
{
    return node->shape != WORD_SHAPE && node->shape != CHUNK_SHAPE;
}

/* NULL for ID_NONE. */
static inline const outline_node *outline_at(const outline *o, uint32_t node)
{
    return node == ID_NONE ? NULL : &o->nodes.at[node];
}

static inline symbol_id word_read(const layout *plan, const sentence *s, uint32_t position)
{
    return s->words[plan->syntax.from_right ? s->length - 1 - position : position];
}

/* A verb phrase takes most of what follows it. Were types not to say that they end in one, the
 * grammar would let the phrases around it take the same, and the parser would find other trees. */
static inline uint32_t form_of(const outline_node *node)
{
    return 2U * node->shape + node->ends_in_verb_phrase;
}

/* Nodes of one sort have one type. */
static inline uint32_t sort_of(const outline_node *node)
{
    return node->broad * FORMS + form_of(node);
}

static inline uint32_t sorts_in(const layout *plan)
{
    return plan->broad.count * FORMS;
}

#endif
