/* Gathers sentences into a batch, or into one small batch after another. */
#ifndef TEXT_COLLECTOR_H
#define TEXT_COLLECTOR_H

#include "text/tokeniser.h"

typedef struct {
    region *parent;
    tokeniser *splitter;
    bool with_places;
    batch_taker *take; /* NULL to keep everything in one batch */
    void *context;

    region *memory; /* of the batch */
    batch *gathered;
    token_stream *tokens;
} collector;

/* Starts a batch. The fields above `memory` must be set. */
void collector_begin(collector *c);
void collector_add_source(collector *c, const char *name);
/* Adds an arrival, whose tokens are in the batch, to the last source. */
void collector_add(collector *c, arrival came);
/* Gives what there is to `take`, and starts afresh in the same source. Takes a collector. */
void collector_hand_over(void *context);

#endif
