#include "text/backlog.h"

/* An arrival is spooled as the members before its pointers, then its text, then its metadata. */
enum { HEAD_SIZE = offsetof(waiting_arrival, text) };

static void begin_distinct(backlog *into)
{
    into->distinct = region_child(into->memory);
    into->sentences = interner_new(into->distinct);
    into->mould_texts = interner_new(into->distinct);
    memset(&into->moulds, 0, sizeof into->moulds);
}

backlog *backlog_new(region *memory, const char *beside)
{
    backlog *into = NEW(memory, backlog, 1);
    into->memory = memory;
    into->arrivals = spool_new(memory, beside);
    into->line_digests = spool_new(memory, beside);
    begin_distinct(into);
    return into;
}

waiting_source *backlog_add_source(backlog *into, const char *name)
{
    uint64_t offset = spool_size(into->arrivals);
    vec_push(into->memory, &into->sources,
             (waiting_source){.name = region_copy(into->memory, name, strlen(name)),
                              .print = fingerprint_new(into->memory, into->line_digests),
                              .next = offset,
                              .end = offset});
    return &vec_last(&into->sources);
}

int64_t backlog_position(const backlog *into, uint64_t line)
{
    return MAX(position_of_line((int64_t)line), vec_last(&into->sources).last_position + 1);
}

void backlog_add(backlog *into, const waiting_arrival *came)
{
    size_t size = HEAD_SIZE + came->text_size + came->metadata_size;
    char *end = mempcpy(spool_extend(into->arrivals, size), came, HEAD_SIZE);
    end = mempcpy(end, came->text, came->text_size);
    if (came->metadata)
        memcpy(end, came->metadata, came->metadata_size);
    waiting_source *last = &vec_last(&into->sources);
    last->end += size;
    if (!last->arrivals++)
        last->first_position = came->position;
    last->last_position = came->position;
}

waiting_arrival backlog_next(const backlog *from, uint64_t *offset)
{
    waiting_arrival came;
    memcpy(&came, spool_at(from->arrivals, *offset, HEAD_SIZE), HEAD_SIZE);
    size_t size = HEAD_SIZE + came.text_size + came.metadata_size;
    came.text = spool_at(from->arrivals, *offset, size) + HEAD_SIZE;
    came.metadata = came.metadata_size ? came.text + came.text_size : NULL;
    *offset += size;
    return came;
}

const char *backlog_raw(const backlog *from, region *memory, const waiting_arrival *came)
{
    if (came->mould == ID_NONE)
        return region_copy(memory, came->text, came->text_size);
    const mould *shape = &from->moulds.at[came->mould];
    char *raw = NEW(memory, char, shape->size + came->text_size + 1), *end = raw;
    const char *piece = shape->text, *value = came->text;
    for (uint32_t i = 0; i < shape->hole_count; i++) {
        end = stpcpy(stpcpy(end, piece), value);
        piece += strlen(piece) + 1;
        value += strlen(value) + 1;
    }
    stpcpy(end, piece);
    return raw;
}

void backlog_clear(backlog *emptied)
{
    waiting_source *last = &vec_last(&emptied->sources);
    last->next = last->end = 0;
    spool_clear(emptied->arrivals);
    if (last->stored) {
        spool_clear(emptied->line_digests);
        fingerprint_forget_lines(last->print);
    }
    region_close(emptied->distinct);
    begin_distinct(emptied);
}
