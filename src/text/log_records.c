#include "text/log_records.h"

#include "text/limits.h"
#include "text/log/ascii.h"

enum {
    /* A shorter word between numbers may be part of an id in hexadecimal. */
    LONGEST_WORD_IN_HOLE = 2,
    /* By then the headers' words are seen not to come again, and a header is one value. */
    MANY_MOULDS = 1 << 15
};

typedef struct {
    uint32_t token_count;
    uint16_t has_header, is_continued;
} mould_kind;

struct log_records {
    reader *from;
    log_cutter *cutter;
    VEC(record) sample;
    size_t sample_bytes, passed_on, learned_from;

    /* The latest record, which the next line may continue. */
    bool takes_more, is_waiting;
    uint64_t last_line;
    waiting_arrival latest;
    mould_kind kind;
    text_buffer key;                /* of its mould: the text, to which the kind is appended */
    text_buffer values;             /* each followed by a zero byte */
    id_list hole_tokens;            /* as mould.tokens */
    text_buffer hidden, first_line; /* scratch, as is the next */
    VEC(log_token) moved;
};

log_records *log_records_new(reader *r, log_cutter *cutter)
{
    log_records *log = NEW(r->memory, log_records, 1);
    *log = (log_records){.from = r, .cutter = cutter};
    return log;
}

/* ---- Into a batch ---- */

static void add_to_batch(log_records *log, record came)
{
    reader *r = log->from;
    arrival cut = reader_cut(r, came.text, came.line, false);
    if (!cut.length)
        return;
    log_line line = token_stream_log_line(r->into->tokens);
    came.time = came.time == NO_TIME && line.has_time ? line.time : came.time;
    cut.continues = log->takes_more && !line.has_header;
    log->takes_more = r->is_log && (line.has_header || cut.continues);
    if (cut.continues)
        collector_drop_tokens(r->into, &cut);
    collector_add_record(r->into, cut, &came);
}

/* ---- Into a backlog ---- */

/* A mould and its values, as they are being written. Room has been made. */
typedef struct {
    slice line;
    size_t done;
    char *key, *values;
    uint32_t *hole_tokens;
} parting;

static void add_hole(parting *p, size_t start, size_t end, uint32_t token)
{
    p->key = mempcpy(p->key, p->line.at + p->done, start - p->done);
    p->values = mempcpy(p->values, p->line.at + start, end - start);
    *p->values++ = *p->key++ = '\0';
    *p->hole_tokens++ = token;
    p->done = end;
}

/* A header's words, such as the level, the month and the program, come again, and its numbers do
 * not. So a hole runs over words with digits in them, up to the next word that has none. */
static void part_header(parting *p, size_t size)
{
    const char *header = p->line.at;
    size_t start = 0, end = 0;
    for (size_t at = 0; at < size; at++) {
        size_t word = at;
        bool has_digit = false;
        for (; at < size && (is_digit(header[at]) || is_letter(header[at])); at++)
            has_digit |= is_digit(header[at]);
        if (has_digit) {
            start = start < end ? start : word;
            end = at;
        } else if (at - word > LONGEST_WORD_IN_HOLE && start < end) {
            add_hole(p, start, end, ID_NONE);
            start = end;
        }
    }
    if (start < end)
        add_hole(p, start, end, ID_NONE);
}

static void part_line(log_records *log, slice line, log_line cut)
{
    region *memory = log->from->memory;
    size_t holes = cut.message + cut.count + 1, room = line.size + holes;
    vec_reserve(memory, &log->key, room + sizeof log->kind);
    vec_reserve(memory, &log->values, room);
    vec_reserve(memory, &log->hole_tokens, holes);
    parting p = {line, 0, log->key.at, log->values.at, log->hole_tokens.at};
    if (log->from->into->waiting->moulds.count < MANY_MOULDS)
        part_header(&p, cut.message);
    else if (cut.message)
        add_hole(&p, 0, cut.message, ID_NONE);
    for (uint32_t i = 0; i < cut.count; i++)
        if (cut.tokens[i].is_value)
            add_hole(&p, cut.tokens[i].start, cut.tokens[i].end, i);
    p.key = mempcpy(p.key, line.at + p.done, line.size - p.done);
    log->key.count = (size_t)(p.key - log->key.at);
    log->values.count = (size_t)(p.values - log->values.at);
    log->hole_tokens.count = (size_t)(p.hole_tokens - log->hole_tokens.at);
    log->kind = (mould_kind){cut.count, cut.message > 0, false};
}

/* The lines that continue a record are the value of one last hole. */
static void continue_record(log_records *log, const record *came)
{
    region *memory = log->from->memory;
    if (log->kind.is_continued) {
        log->values.count--;
    } else {
        log->key.at[log->key.count++] = '\0';
        log->hole_tokens.at[log->hole_tokens.count++] = ID_NONE;
        log->kind.is_continued = true;
    }
    for (uint64_t line = log->last_line; line < came->line; line++)
        vec_push(memory, &log->values, '\n');
    vec_append(memory, &log->values, came->text.at, came->text.size);
    vec_push(memory, &log->values, '\0');
}

static slice first_line(log_records *log)
{
    const char *piece = log->key.at, *value = log->values.at;
    const char *end = log->key.at + log->key.count - log->kind.is_continued;
    log->first_line.count = 0;
    for (;; piece++, value += strlen(value) + 1) {
        size_t size = strnlen(piece, (size_t)(end - piece));
        vec_append(log->from->memory, &log->first_line, piece, size);
        if ((piece += size) == end)
            return buffer_slice(&log->first_line);
        vec_append(log->from->memory, &log->first_line, value, strlen(value));
    }
}

/* ID_NONE if the line is past a limit. */
static uint32_t add_mould(log_records *log, size_t key_size)
{
    reader *r = log->from;
    backlog *into = r->into->waiting;
    uint64_t line = (uint64_t)line_of_position(log->latest.position);
    arrival cut = reader_cut(r, first_line(log), line, false);
    if (!cut.length)
        return ID_NONE;
    const id_list *holes = &log->hole_tokens;
    vec_push(into->distinct, &into->moulds,
             (mould){region_copy(into->distinct, log->key.at, log->key.count), log->key.count,
                     collector_sentence(r->into, &cut), (uint32_t)holes->count,
                     region_copy(into->distinct, holes->at, holes->count * sizeof *holes->at)});
    return interner_add(into->mould_texts, log->key.at, key_size);
}

/* True if it had to use the cutter. */
static bool pass_on_latest(log_records *log)
{
    if (!log->is_waiting)
        return false;
    log->is_waiting = false;
    backlog *into = log->from->into->waiting;
    waiting_arrival *latest = &log->latest;
    size_t key_size = log->key.count + sizeof log->kind;
    memcpy(log->key.at + log->key.count, &log->kind, sizeof log->kind);
    latest->mould = interner_find(into->mould_texts, log->key.at, key_size);
    bool is_new = latest->mould == ID_NONE;
    if (is_new && (latest->mould = add_mould(log, key_size)) == ID_NONE) {
        log->takes_more = false;
        return true;
    }
    latest->sentence = into->moulds.at[latest->mould].sentence;
    latest->text = log->values.at;
    latest->text_size = (uint32_t)log->values.count;
    backlog_add(into, latest);
    return is_new;
}

static void add_to_backlog(log_records *log, record came)
{
    reader *r = log->from;
    slice whole = came.text;
    came.text = masks_hide(tokeniser_masks(r->into->splitter), r->memory, whole, &log->hidden);
    if (reader_masks_failed(r, whole, came.line))
        return;
    log_line cut = log_cut(log->cutter, came.text);
    if (!cut.count)
        return;
    if (log->takes_more && !cut.has_header &&
        log->values.count + came.text.size + (came.line - log->last_line) <= MAX_LINE_BYTES) {
        continue_record(log, &came);
    } else {
        if (pass_on_latest(log))
            cut = log_cut(log->cutter, came.text);
        part_line(log, came.text, cut);
        log->takes_more = r->is_log && (cut.has_header || log->takes_more);
        log->latest = waiting_arrival_of(r->into->waiting, &came);
        if (came.time == NO_TIME && cut.has_time)
            log->latest.time = cut.time;
    }
    log->last_line = came.line;
    log->is_waiting = true;
    if (!log->takes_more)
        pass_on_latest(log);
}

/* The cut of `line` with its masks in place, in offsets of the line itself. Empty if one gave up.
 */
static log_line cut_under_masks(log_records *log, slice line, uint64_t number)
{
    reader *r = log->from;
    mask_set *masks = tokeniser_masks(r->into->splitter);
    log_line cut = log_cut(log->cutter, masks_hide(masks, r->memory, line, &log->hidden));
    if (reader_masks_failed(r, line, number))
        return (log_line){0};
    log->moved.count = 0;
    for (const log_token *token = cut.tokens; token < cut.tokens + cut.count; token++)
        vec_push(r->memory, &log->moved,
                 (log_token){masks_origin(masks, token->start), masks_origin(masks, token->end),
                             token->is_value});
    cut.tokens = log->moved.at;
    cut.message = masks_origin(masks, cut.message);
    return cut;
}

static void add_stored(log_records *log, record came)
{
    const char *end = memchr(came.text.at, '\n', came.text.size);
    slice first = {came.text.at, end ? (size_t)(end - came.text.at) : came.text.size};
    log_line cut = cut_under_masks(log, first, came.line);
    if (end && !cut.has_header)
        cut = cut_under_masks(log, first = came.text, came.line);
    if (!cut.count)
        return;
    part_line(log, first, cut);
    log->latest = waiting_arrival_of(log->from->into->waiting, &came);
    if (came.time == NO_TIME && cut.has_time)
        log->latest.time = cut.time;
    log->last_line = came.line;
    came.text = slice_between(came.text, first.size, came.text.size);
    if (came.text.size)
        continue_record(log, &came);
    log->is_waiting = true;
    pass_on_latest(log);
}

/* ---- The sample ---- */

static void pass_on(log_records *log, const record *came)
{
    log_set_now(log->cutter, reader_now(log->from));
    if (log->from->is_stored)
        add_stored(log, *came);
    else
        (log->from->into->waiting ? add_to_backlog : add_to_batch)(log, *came);
}

/* A slow source is passed on in small pieces, and learned from each time that it has doubled. */
static void pass_on_sample(log_records *log)
{
    size_t count = log->sample.count;
    if (log->passed_on == count)
        return;
    if (count >= MIN(2 * log->learned_from, LOG_SAMPLE_LINES)) {
        region *scratch = region_child(log->from->memory);
        mask_set *masks = tokeniser_masks(log->from->into->splitter);
        slice *lines = NEW(scratch, slice, count);
        size_t hidden = 0;
        do
            lines[hidden] =
                masks_hide(masks, scratch, log->sample.at[hidden].text, &(text_buffer){0});
        while (!masks_take_failure(masks) && ++hidden < count);
        log_learn_layouts(log->cutter, lines, hidden);
        log->learned_from = count;
        region_close(scratch);
    }
    while (log->passed_on < count)
        pass_on(log, &log->sample.at[log->passed_on++]);
}

void log_records_add(log_records *log, const record *came)
{
    region *memory = log->from->memory;
    if (log->sample.count == LOG_SAMPLE_LINES || log->sample_bytes > MAX_LINE_BYTES) {
        pass_on_sample(log);
        pass_on(log, came);
        return;
    }
    record kept = *came;
    kept.text.at = region_copy(memory, came->text.at, came->text.size);
    if (came->metadata)
        kept.metadata = region_copy(memory, came->metadata, strlen(came->metadata));
    vec_push(memory, &log->sample, kept);
    log->sample_bytes += came->text.size;
}

void log_records_flush(log_records *log)
{
    pass_on_sample(log);
    pass_on_latest(log);
}
