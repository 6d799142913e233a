/* Blocks: sets of contexts and expressions of which most combinations were seen. */
#ifndef LEARN_EMILE_BLOCKS_H
#define LEARN_EMILE_BLOCKS_H

#include "learn/emile/matrix.h"

typedef struct {
    /* Percentages. A block's context was seen with this share of its expressions, and likewise an
     * expression with its contexts. */
    unsigned support[SIDES];
    unsigned total_support;  /* of all its combinations */
    unsigned longest[SIDES]; /* primary ones, in words */
    bool one_dimensional;
} emile_settings;

enum { SENTENCE_BLOCK = 0 }; /* the id of the block of "(.)" */

typedef struct {
    uint32_t id;            /* stays the same from batch to batch */
    id_list members[SIDES]; /* the primary contexts and expressions, as lines of the matrix */
    symbol_id type;         /* what stands for it in the grammar; ID_NONE if nothing does */
} block;

typedef struct {
    region *memory;
    const matrix *pairs;
    emile_settings settings;
    VEC(block) blocks; /* by rising id */
    uint32_t next_id;
    uint32_t *memberships[SIDES]; /* by line: the blocks that hold it, once they are counted */
} clustering;

clustering *clustering_new(region *memory, const matrix *pairs, emile_settings settings);

/* Section 2.1: a block for each set of contexts with the very same expressions. Such a block can
 * split, so of those already in `found` only the ids are kept. */
void cluster_in_one_dimension(clustering *found);
/* Sections 2.2 and 2.3: grows the blocks already in `found`, adds blocks until every pair is in
 * one, and removes those that are superfluous. */
void cluster_in_two_dimensions(clustering *found);

void count_memberships(clustering *found);

static inline bool is_characteristic(const clustering *found, side which, uint32_t id)
{
    return found->memberships[which][id] == 1;
}

typedef enum { CHARACTERISTIC, PRIMARY, SECONDARY } role;

/* A block's context or expression, under the narrowest role that it has. */
typedef struct {
    uint32_t block; /* an index */
    side which;
    role part;
    place where;
} block_member;

typedef VEC(block_member) member_list;

/* Every member of every block, each once. */
member_list list_members(region *memory, const clustering *found);

#endif
