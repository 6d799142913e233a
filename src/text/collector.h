/* Gathers sentences into a batch, into one small batch after another, or into a backlog. */
#ifndef TEXT_COLLECTOR_H
#define TEXT_COLLECTOR_H

#include "text/backlog.h"
#include "text/tokeniser.h"

/* A sentence that is yet to be cut. */
typedef struct {
    slice text;
    uint64_t line;
    const char *metadata; /* a JSON object, or NULL */
    int64_t time;
} record;

typedef struct {
    region *parent;
    tokeniser *splitter;
    bool with_places;
    batch_taker *take; /* NULL to keep everything in one batch */
    void *context;
    backlog *waiting; /* unless NULL, gets the arrivals; the batch then keeps only words */

    region *memory; /* of the batch */
    batch *gathered;
    token_stream *tokens;
} collector;

/* Starts a batch. The fields above `memory` must be set. */
void collector_begin(collector *c);
void collector_add_source(collector *c, const char *name);
/* Adds an arrival, whose tokens are in the batch, to the last source. */
void collector_add(collector *c, arrival came);
/* The same, with a copy of the record that `cut` was cut from. */
void collector_add_record(collector *c, arrival cut, const record *came);
/* Gives what there is to `take`, and starts afresh in the same source. */
void collector_hand_over(collector *c);

/* Takes the batch's last sentence out of it, and leaves `cut` empty. */
void collector_drop_tokens(collector *c, arrival *cut);
/* Moves the batch's last sentence to the backlog, and returns its id there. */
uint32_t collector_sentence(collector *c, arrival *cut);
/* The backlog's next arrival, all but its sentence. */
waiting_arrival waiting_arrival_of(const backlog *into, const record *came);

#endif
