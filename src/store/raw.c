#include "store/raw.h"

#include <stdio.h>
#include <time.h>

#include "base/table.h"
#include "text/unicode.h"

static const char RAW[] = {
#include "src/store/raw.sql.inc"
};

enum {
    LONGEST_ESCAPE = 6, /* \u001b */
    CLOCK_FIELDS = 6,
    FEWEST_CLOCK_FIELDS = 3, /* fewer could agree by chance, and make a mould for nothing */
    LAST_YEAR = 9999         /* that SQLite can write */
};

/* A stretch of a header that spells the arrival's own time, and so need not be stored. */
typedef struct {
    uint32_t hole, offset,
        size; /* the offset is among the values; the size is 0 if there is none */
    char format[3 * CLOCK_FIELDS];
} clock_reading;

struct raw_writer {
    region *memory;
    const backlog *input;
    const grammar *grammar;
    table *moulds; /* stored ids, by a hash of the backlog's id and the clock's place and format */
    int64_t second;
    char digits[sizeof "YYYYmmddHHMMSS"]; /* of that second */
    sql_query *find_mould, *add_mould, *add_hole;
    text_buffer values;
};

raw_writer *raw_writer_new(gs_store *store, region *memory, const backlog *input, const grammar *g)
{
    raw_writer *writer = NEW(memory, raw_writer, 1);
    *writer = (raw_writer){memory, input, g, table_new(memory), .second = -1};
    if (input->moulds.count) {
        writer->find_mould = sql_prepare(store, memory, RAW, "find_mould");
        writer->add_mould = sql_prepare(store, memory, RAW, "add_mould");
        writer->add_hole = sql_prepare(store, memory, RAW, "add_hole");
    }
    return writer;
}

static bool is_spaced(const char *before, const char *word)
{
    return !strchr(",.;:?!)", word[0]) && before[strlen(before) - 1] != '(';
}

/* Whether the text is the words joined by spaces; if `tightly`, with none before a closing mark or
 * after an opening bracket. */
static bool is_spelled(const raw_writer *writer, const sentence *s, slice text, bool tightly)
{
    const char *before = NULL;
    for (uint32_t i = 0; i < s->length; i++) {
        const char *word = writer->grammar->symbols.at[s->words[i]].text;
        size_t space = before && (!tightly || is_spaced(before, word)), size = strlen(word);
        if (text.size < space + size || (space && text.at[0] != ' ') ||
            memcmp(text.at + space, word, size) != 0)
            return false;
        text = slice_between(text, space + size, text.size);
        before = word;
    }
    return !text.size;
}

static bool set_clock(raw_writer *writer, int64_t time)
{
    if (time < 0)
        return false;
    if (time / 1000 == writer->second)
        return true;
    struct tm t;
    if (!gmtime_r(&(time_t){time / 1000}, &t) || t.tm_year + 1900 > LAST_YEAR)
        return false;
    writer->second = time / 1000;
    const int pairs[] = {t.tm_year / 100 + 19,
                         t.tm_year % 100,
                         t.tm_mon + 1,
                         t.tm_mday,
                         t.tm_hour,
                         t.tm_min,
                         t.tm_sec};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        writer->digits[2 * i] = (char)('0' + pairs[i] / 10);
        writer->digits[2 * i + 1] = (char)('0' + pairs[i] % 10);
    }
    return true;
}

/* The size of the fields from `first` to the second, with a mark or none between two, if the value
 * opens with them; else 0. */
static uint32_t match_clock(const raw_writer *writer, const char *value, int first, char *format)
{
    const char *at = value, *digits = writer->digits + (first ? 2 + 2 * first : 0);
    for (int field = first; field < CLOCK_FIELDS; field++) {
        if (field > first && is_one_of(*at, " T:-/._"))
            *format++ = *at++;
        for (int size = field ? 2 : 4; size--;)
            if (*at++ != *digits++)
                return 0;
        *format++ = '%';
        *format++ = "YmdHMS"[field];
    }
    *format = '\0';
    return (uint32_t)(at - value);
}

static clock_reading find_clock(raw_writer *writer, const mould *shape, const waiting_arrival *came)
{
    clock_reading found = {0};
    if (!set_clock(writer, came->time))
        return found;
    for (; found.hole < shape->hole_count && shape->tokens[found.hole] == ID_NONE; found.hole++) {
        const char *value = came->text + found.offset;
        for (int first = 0; first + FEWEST_CLOCK_FIELDS <= CLOCK_FIELDS; first++)
            if ((found.size = match_clock(writer, value, first, found.format)))
                return found;
        found.offset += (uint32_t)strlen(value) + 1;
    }
    return (clock_reading){0};
}

static uint64_t hash_clock(const clock_reading *own, uint64_t seed)
{
    return hash_bytes(own->format, strlen(own->format), seed * (1 << 20) + own->hole);
}

static int64_t store_mould(const raw_writer *writer, const mould *shape, const clock_reading *own,
                           uint32_t stored_sentence)
{
    uint64_t hash =
        hash_bytes(shape->tokens, shape->hole_count * sizeof *shape->tokens, hash_clock(own, 0));
    sql_value key[] = {sql_int(stored_sentence),
                       sql_int((int64_t)hash_bytes(shape->text, shape->size, hash))};
    int64_t id = sql_scalar(sql_bind(writer->find_mould, key[0], key[1]), 0);
    if (id)
        return id;
    const char *last_hole = memrchr(shape->text, 0, shape->size), *lead = shape->text;
    sql_bind(writer->add_mould, key[0], key[1], sql_text(last_hole ? last_hole + 1 : shape->text));
    id = sql_scalar(writer->add_mould, 0);
    for (uint32_t i = 0; i < shape->hole_count; i++, lead += strlen(lead) + 1)
        sql_run(writer->add_hole, sql_int(id), sql_int(i), sql_text(lead),
                shape->tokens[i] == ID_NONE ? sql_null() : sql_int(shape->tokens[i]),
                sql_text(own->size && i == own->hole ? own->format : NULL));
    return id;
}

/* Each value as within a JSON string, and a tab for the zero byte that ends it. */
static char *escape_values(char *end, const char *first, const char *after)
{
    for (const char *c = first; c < after; c++) {
        unsigned char byte = (unsigned char)*c;
        if (byte > '"' ? byte != '\\' : byte == ' ' || byte == '!') {
            *end++ = *c;
        } else if (!byte) {
            *end++ = '\t';
        } else if (byte >= ' ' || byte == '\n' || byte == '\t') {
            *end++ = '\\';
            *end++ = (char)(byte == '\n' ? 'n' : byte == '\t' ? 't' : *c);
        } else {
            end += snprintf(end, LONGEST_ESCAPE + 1, "\\u%04x", byte);
        }
    }
    return end;
}

static stored_raw pack_values(raw_writer *writer, const waiting_arrival *came, const sentence *s)
{
    const mould *shape = &writer->input->moulds.at[came->mould];
    clock_reading own = find_clock(writer, shape, came);
    int64_t *id = table_at(writer->moulds, own.size ? hash_clock(&own, came->mould) : came->mould);
    if (!*id)
        *id = store_mould(writer, shape, &own, s->origin);
    vec_reserve(writer->memory, &writer->values, LONGEST_ESCAPE * (size_t)came->text_size + 1);
    char *end = escape_values(writer->values.at, came->text, came->text + own.offset);
    end = escape_values(end, came->text + own.offset + own.size, came->text + came->text_size);
    size_t size = (size_t)(end - writer->values.at);
    return (stored_raw){sql_int(*id), sql_chars(writer->values.at, size - (size > 0))};
}

stored_raw raw_pack(raw_writer *writer, const waiting_arrival *came, const sentence *s)
{
    if (came->mould != ID_NONE)
        return pack_values(writer, came, s);
    slice text = {came->text, came->text_size};
    return (stored_raw){sql_null(), is_spelled(writer, s, text, true) ? sql_null()
                                    : is_spelled(writer, s, text, false)
                                        ? sql_text("")
                                        : sql_chars(text.at, text.size)};
}
