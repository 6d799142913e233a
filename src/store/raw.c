#include "store/raw.h"

#include <stdio.h>

#include "text/unicode.h"

static const char RAW[] = {
#include "src/store/raw.sql.inc"
};

enum { LONGEST_ESCAPE = 6 }; /* \u001b */

struct raw_writer {
    region *memory;
    const backlog *input;
    const grammar *grammar;
    int64_t *moulds; /* stored ids, by those of the backlog; 0 until one is needed */
    sql_query *find_mould, *add_mould, *add_hole;
    text_buffer values;
};

raw_writer *raw_writer_new(gs_store *store, region *memory, const backlog *input, const grammar *g)
{
    raw_writer *writer = NEW(memory, raw_writer, 1);
    *writer = (raw_writer){memory, input, g, .moulds = NEW(memory, int64_t, input->moulds.count)};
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

static int64_t store_mould(const raw_writer *writer, const mould *shape, uint32_t stored_sentence)
{
    uint64_t hash = hash_bytes(shape->tokens, shape->hole_count * sizeof *shape->tokens, 0);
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
                shape->tokens[i] == ID_NONE ? sql_null() : sql_int(shape->tokens[i]));
    return id;
}

static sql_value join_values(raw_writer *writer, const waiting_arrival *came)
{
    vec_reserve(writer->memory, &writer->values, LONGEST_ESCAPE * (size_t)came->text_size + 1);
    char *end = writer->values.at;
    for (const char *c = came->text; c + 1 < came->text + came->text_size; c++) {
        unsigned char byte = (unsigned char)*c;
        if (byte > '"' ? byte != '\\' : byte == ' ' || byte == '!')
            *end++ = *c;
        else if (!byte)
            *end++ = '\t';
        else if (byte >= ' ' || byte == '\n' || byte == '\t')
            end = mempcpy(end,
                          (char[]){'\\', (char)(byte == '\n'   ? 'n'
                                                : byte == '\t' ? 't'
                                                               : *c)},
                          2);
        else
            end += snprintf(end, LONGEST_ESCAPE + 1, "\\u%04x", byte);
    }
    return sql_chars(writer->values.at, (size_t)(end - writer->values.at));
}

stored_raw raw_pack(raw_writer *writer, const waiting_arrival *came, const sentence *s)
{
    if (came->mould != ID_NONE) {
        int64_t *id = &writer->moulds[came->mould];
        if (!*id)
            *id = store_mould(writer, &writer->input->moulds.at[came->mould], s->origin);
        return (stored_raw){sql_int(*id), join_values(writer, came)};
    }
    slice text = {came->text, came->text_size};
    return (stored_raw){sql_null(), is_spelled(writer, s, text, true) ? sql_null()
                                    : is_spelled(writer, s, text, false)
                                        ? sql_text("")
                                        : sql_chars(text.at, text.size)};
}
