/* A version's blocks for readers: their members, with the roles that follow from its corpus. */
#ifndef LEARN_EMILE_LISTING_H
#define LEARN_EMILE_LISTING_H

#include "learn/emile/blocks.h"
#include "learn/revision.h"

/* A context or an expression, given by the place of the expression in a sentence. */
typedef struct {
    uint32_t block, type; /* the type as the notes have it, or ID_NONE */
    side which;
    role part;
    uint32_t sentence;    /* its origin */
    uint32_t start, size; /* in bytes, with a space between the words */
} listed_member;

typedef VEC(listed_member) listed_members;

typedef struct {
    VEC(block) blocks;
    listed_members members; /* by block, and then in the order of their fields */
} block_listing;

/* Empty if the notes are not EMILE's. `corpus` is the whole one. */
block_listing blocks_listed(region *memory, const method_notes *notes, const model *corpus);
/* By side, then by role, sentence and place. */
int listed_member_order(const void *left, const void *right);

#endif
