#include "text/collector.h"

/* A piece of this many tokens takes about a megabyte, and keeps several threads busy. */
enum { PIECE_TOKENS = 1 << 16 };

void collector_begin(collector *c)
{
    c->memory = region_child(c->waiting ? c->waiting->distinct : c->parent);
    c->gathered = NEW(c->memory, batch, 1);
    c->gathered->words = interner_new(c->memory);
    c->tokens = token_stream_new(c->memory, c->splitter, c->gathered, c->with_places);
    if (c->waiting)
        c->waiting->words = c->gathered->words;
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

void collector_drop_tokens(collector *c, arrival *cut)
{
    c->gathered->tokens.count = cut->first_token;
    c->gathered->places.count = c->with_places ? cut->first_token : 0;
    cut->length = 0;
}

uint32_t collector_sentence(collector *c, arrival *cut)
{
    const uint32_t *words = c->gathered->tokens.at + cut->first_token;
    uint32_t id = interner_add(c->waiting->sentences, words, cut->length * sizeof *words);
    collector_drop_tokens(c, cut);
    return id;
}

waiting_arrival waiting_arrival_of(const backlog *into, const record *came)
{
    return (waiting_arrival){.position = backlog_position(into, came->line),
                             .time = came->time,
                             .mould = ID_NONE,
                             .text = came->text.at,
                             .text_size = (uint32_t)came->text.size,
                             .metadata = came->metadata,
                             .metadata_size =
                                 came->metadata ? (uint32_t)strlen(came->metadata) + 1 : 0};
}

void collector_add_record(collector *c, arrival cut, const record *came)
{
    if (c->waiting) {
        waiting_arrival added = waiting_arrival_of(c->waiting, came);
        added.sentence = collector_sentence(c, &cut);
        backlog_add(c->waiting, &added);
        return;
    }
    cut.raw = region_copy(c->memory, came->text.at, came->text.size);
    cut.time = came->time;
    if (came->metadata)
        cut.metadata = region_copy(c->memory, came->metadata, strlen(came->metadata));
    collector_add(c, cut);
}

void collector_hand_over(collector *c)
{
    if (!c->take)
        return;
    c->take(c->gathered, c->context);
    region *handed = c->memory;
    const char *name = vec_last(&c->gathered->sources).name;
    collector_begin(c);
    collector_add_source(c, name);
    region_close(handed);
}
