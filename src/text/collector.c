#include "text/collector.h"

/* A piece of this many tokens takes about a megabyte, and keeps several threads busy. */
enum { PIECE_TOKENS = 1 << 16 };

void collector_begin(collector *c)
{
    c->memory = region_child(c->parent);
    c->gathered = NEW(c->memory, batch, 1);
    c->gathered->words = interner_new(c->memory);
    c->tokens = token_stream_new(c->memory, c->splitter, c->gathered, c->with_places);
}

void collector_add_source(collector *c, const char *name)
{
    vec_push(c->memory, &c->gathered->sources,
             (batch_source){region_format(c->memory, "%s", name),
                            .first_arrival = c->gathered->arrivals.count});
}

void collector_add(collector *c, arrival came)
{
    vec_push(c->memory, &c->gathered->arrivals, came);
    vec_last(&c->gathered->sources).arrival_count++;
    if (c->gathered->tokens.count >= PIECE_TOKENS)
        collector_hand_over(c);
}

void collector_hand_over(void *context)
{
    collector *c = context;
    if (!c->take)
        return;
    c->take(c->gathered, c->context);
    region *handed = c->memory;
    const char *name = vec_last(&c->gathered->sources).name;
    collector_begin(c);
    collector_add_source(c, name);
    region_close(handed);
}
