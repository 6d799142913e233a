/* Blocks: stretches of segments that are relabelled together, where changing one at a time would
 * never pay. The moves that use them are in moves.h. */
#ifndef LEARN_STARTS_FRAMES_BLOCKS_H
#define LEARN_STARTS_FRAMES_BLOCKS_H

#include "learn/starts/frames/change.h"

/* One segment or several in a row, as they were when listed. */
typedef struct {
    uint32_t first, length;
    filler_id words;
    state_id state; /* of the first */
    uint32_t next;  /* in its block; ID_NONE ends it */
    uint32_t cut;   /* if not 0, it is to be two segments, the first of this many words */
    state_id parts[2];
} stretch;

typedef struct {
    uint32_t first, count;
} block;

typedef struct {
    region *memory; /* close it when done */
    hsmm *h;
    VEC(stretch) stretches;
    VEC(block) blocks;
    table *block_of;
    VEC(stretch) chosen;
    table *steps, *fillers; /* the changes that moving `chosen` makes */
    hsmm_change change;
} block_set;

block_set blocks_begin(hsmm *h);
void blocks_clear(block_set *b);
/* Add stretches in the order of the text. Those with one key make a block. */
void blocks_add(block_set *b, uint64_t key, stretch added);
/* Makes a block of the segments of each state and filler. */
void blocks_of_expressions(block_set *b);
/* Replaces the blocks of at least `fewest` stretches by those of one more segment. */
void blocks_lengthen(block_set *b, uint32_t fewest);
/* Chooses those of the block's stretches that are still as listed, and touch no other. False if
 * they are under `fewest`, which is not 0. */
bool blocks_choose(block_set *b, const block *group, uint32_t fewest);
/* Makes each chosen stretch one segment of `target`, or its two parts, if that gains more than
 * `least_gain`. */
bool blocks_try(block_set *b, state_id target, double least_gain);

/* The state of the same kind that holds a filler most, other than `except`; else EDGE_STATE. */
holder main_holder(const hsmm *h, filler_id words, state_id like, state_id except);
/* The uses of a segment's filler, in its kind or in ANY_KIND. */
uint32_t filler_uses(const hsmm *h, const labelled_token *segment, uint32_t kind);

static inline stretch stretch_at(const labelling *text, const labelled_token *segment)
{
    return (stretch){.first = (uint32_t)(segment - text->tokens.at),
                     .length = segment->length,
                     .words = segment->filler,
                     .state = segment->state};
}

/* Whether a segment begins here that a move may change. */
static inline bool may_move(const hsmm *h, const labelled_token *token)
{
    return token->length && !token->fixed && !h->states[token->state].named;
}

static inline bool is_diverse(const hsmm *h, state_id id)
{
    return h->states[id].fillers.distinct >= DIVERSE * h->states[id].fillers.draws;
}

#endif
