/* Messages that differ only in their digits are cut alike, so most lines cost one hash look-up. */
#include "text/log/log.h"

#include "base/interner.h"
#include "base/table.h"
#include "text/log/ascii.h"
#include "text/log/header.h"
#include "text/log/message.h"

enum { CACHED_TOKENS = 1 << 17 }; /* about two megabytes; then the cache starts afresh */

typedef struct {
    uint32_t first_token, count;
    uint32_t size, time;
} cut_shape;

struct log_cutter {
    region *memory;
    header_layouts layouts;
    int64_t now;
    text_buffer shape;
    table *shape_ids; /* by hash, from 1 */
    VEC(cut_shape) shapes;
    log_token_list cached, tokens;
};

log_cutter *log_cutter_new(region *memory, const char *layouts, int64_t now)
{
    log_cutter *cutter = NEW(memory, log_cutter, 1);
    *cutter =
        (log_cutter){memory, layouts_read(memory, layouts), now, .shape_ids = table_new(memory)};
    return cutter;
}

void log_set_now(log_cutter *cutter, int64_t now)
{
    cutter->now = now;
}

void log_learn_layouts(log_cutter *cutter, const slice *lines, size_t count)
{
    layouts_learn(&cutter->layouts, lines, count);
}

const char *log_layouts(const log_cutter *cutter)
{
    return cutter->layouts.text.at;
}

/* Of the message with every digit made 0, sixteen bytes at a time. */
static uint64_t hash_shape(log_cutter *cutter, slice message)
{
    typedef unsigned char block __attribute__((vector_size(16)));
    vec_reserve(cutter->memory, &cutter->shape, message.size);
    char *shape = cutter->shape.at;
    if (message.size < sizeof(block))
        for (size_t i = 0; i < message.size; i++)
            shape[i] = (char)(is_digit(message.at[i]) ? '0' : message.at[i]);
    else
        for (size_t i = 0; i < message.size; i += sizeof(block)) {
            size_t at = MIN(i, message.size - sizeof(block));
            block bytes;
            memcpy(&bytes, message.at + at, sizeof bytes);
            block digits = bytes - '0';
            bytes -= digits & (block)(digits <= 9);
            memcpy(shape + at, &bytes, sizeof bytes);
        }
    return hash_bytes(shape, message.size, 0);
}

static const cut_shape *shape_of(log_cutter *cutter, slice message)
{
    if (cutter->cached.count > CACHED_TOKENS) {
        table_clear(cutter->shape_ids);
        cutter->cached.count = cutter->shapes.count = 0;
    }
    int64_t *id = table_at(cutter->shape_ids, hash_shape(cutter, message));
    if (!*id || cutter->shapes.at[*id - 1].size != message.size) {
        size_t time = cut_message(cutter->memory, message, &cutter->tokens);
        vec_push(cutter->memory, &cutter->shapes,
                 (cut_shape){(uint32_t)cutter->cached.count, (uint32_t)cutter->tokens.count,
                             (uint32_t)message.size, (uint32_t)time});
        vec_append(cutter->memory, &cutter->cached, cutter->tokens.at, cutter->tokens.count);
        *id = (int64_t)cutter->shapes.count;
    }
    return &cutter->shapes.at[*id - 1];
}

log_line log_cut(log_cutter *cutter, slice line)
{
    header head = header_of(&cutter->layouts, line);
    uint32_t start = (uint32_t)after_blanks(line, head.end);
    log_line cut = {.has_header = head.time.form, .message = head.time.form ? start : 0};
    slice message = slice_between(line, start, line.size);
    const cut_shape *shape = shape_of(cutter, message);
    if (!cut.has_header && shape->time)
        head.time = time_at(message, shape->time);
    cut.has_time = head.time.form && time_settle(&head.time, cutter->now, &cut.time);

    vec_reserve(cutter->memory, &cutter->tokens, shape->count + 1);
    log_token *tokens = cutter->tokens.at;
    for (; cut.count < shape->count; cut.count++) {
        log_token token = cutter->cached.at[shape->first_token + cut.count];
        tokens[cut.count] = (log_token){start + token.start, start + token.end, token.is_value};
    }
    if (cut.has_header && !cut.count)
        tokens[cut.count++] = (log_token){start, start, true};
    cut.tokens = tokens;
    return cut;
}

bool log_time_of(slice text, int64_t now, int64_t *time)
{
    text = trimmed(text);
    written_time written = time_at(text, 0);
    if (!written.form)
        written = counter_at(text, 0);
    return written.form && written.end == text.size && time_settle(&written, now, time);
}
