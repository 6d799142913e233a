/* Enlarges a block until no context and no expression can join it within the supports. */
#ifndef LEARN_EMILE_GROW_H
#define LEARN_EMILE_GROW_H

#include "learn/emile/blocks.h"

typedef struct grower grower;

grower *grower_new(region *memory, const clustering *found);
/* The block has a member on each side. */
void grow_block(grower *g, block *growing);

#endif
