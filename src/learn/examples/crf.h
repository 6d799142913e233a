/* A linear-chain conditional random field (Lafferty, McCallum and Pereira) that marks slots. */
#ifndef LEARN_EXAMPLES_CRF_H
#define LEARN_EXAMPLES_CRF_H

#include "base/random.h"
#include "base/vec.h"

/* A token is outside all slots, or begins or continues the slot with some label. */
typedef uint32_t slot_tag;
enum { OUTSIDE = 0 };

static inline slot_tag tag_beginning(uint32_t label)
{
    return 2 * label + 1;
}

static inline slot_tag tag_continuing(uint32_t label)
{
    return 2 * label + 2;
}

static inline bool tag_continues(slot_tag tag)
{
    return tag && tag % 2 == 0;
}

static inline uint32_t tag_label(slot_tag tag)
{
    return (tag - 1) / 2;
}

/* The features of a sentence's tokens, as hashes: `width` for each, of which any may be 0. */
typedef struct {
    const uint64_t *at;
    uint32_t width, length;
} feature_grid;

typedef struct crf crf;

crf *crf_new(region *memory, uint32_t label_count);
void crf_add_example(crf *field, feature_grid features, const slot_tag *tags);
void crf_train(crf *field, random_source *random);

/* One thread's means of tagging with a trained field. */
typedef struct crf_lattice crf_lattice;

crf_lattice *crf_lattice_new(region *memory, const crf *field);
/* Writes each token's likeliest tag. One that continues no slot begins it instead. */
void crf_tag(crf_lattice *l, feature_grid features, slot_tag *tags);

#endif
