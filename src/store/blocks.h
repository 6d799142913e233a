/* EMILE's blocks for readers: their members, with the roles that follow from the corpus. */
#ifndef STORE_BLOCKS_H
#define STORE_BLOCKS_H

#include "grammar/model.h"

/* Replaces the block tables with a version's, whose core rows must be written. `corpus` is that
 * version's whole model, or NULL to have it loaded if need be. It costs next to nothing under
 * another method. */
void blocks_recount(gs_store *store, region *memory, int64_t version, const model *corpus);

typedef struct {
    const char *text; /* a context is written "John (.) tea" */
    const char *role; /* characteristic, primary or secondary */
} block_entry;

typedef struct {
    VEC(block_entry) first; /* the narrowest roles first */
    size_t count;           /* of all */
} block_entries;

/* Up to `limit` of a type's contexts, and as many of its expressions; none under another method.
 * An older version costs a pass over its corpus. */
void blocks_of_type(gs_store *store, region *memory, int64_t version, uint32_t stored_type,
                    size_t limit, block_entries *contexts, block_entries *expressions);

#endif
