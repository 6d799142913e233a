#include "store/shapes.h"

#include "store/codec.h"
#include "store/working_set.h"

static const char SHAPES[] = {
#include "src/store/shapes.sql.inc"
};

enum { ID_AT, LENGTH_AT, HEAD_AT, BODY_AT };

text_buffer shapes_fetch(gs_store *store, region *memory)
{
    text_buffer packed = {0};
    region *scratch = region_child(memory);
    for (sql_query *row = sql_prepare(store, scratch, SHAPES, "pieces"); sql_next(row);) {
        size_t size;
        const char *piece = sql_get_blob(row, 0, &size);
        vec_append(memory, &packed, piece, size);
    }
    region_close(scratch);
    return packed;
}

/* By stored id: where the rule is last said to have gone. Also verifies the entries' lengths. */
static table *find_departures(const reader *in, const id_list *numbers)
{
    table *departures = table_new(in->memory);
    for (size_t at = 0; at < numbers->count; at += BODY_AT + (size_t)numbers->at[at + LENGTH_AT]) {
        size_t left = numbers->count - at;
        if (left < BODY_AT || numbers->at[at + LENGTH_AT] > left - BODY_AT)
            store_damaged(in->store, in->memory, "the list of shapes is malformed");
        if (!numbers->at[at + LENGTH_AT])
            *table_at(departures, numbers->at[at + ID_AT]) = (int64_t)at;
    }
    return departures;
}

/* Puts the model's ids in place of stored ones. */
static void find_types(const reader *in, uint32_t *types, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        types[i] = (symbol_id)table_get(in->types, types[i], ID_NONE);
        if (types[i] == ID_NONE)
            store_damaged(in->store, in->memory, "the list of shapes names a missing type");
    }
}

static id_list numbers_of(const reader *in, const text_buffer *packed)
{
    id_list numbers = {0};
    if (!unpack_numbers(in->memory, packed->at, packed->count, &numbers))
        store_damaged(in->store, in->memory, "the list of shapes is cut short");
    return numbers;
}

void shapes_list_rules(const reader *in, id_list *stored)
{
    const reader scratch = {in->store, .memory = region_child(in->memory)};
    text_buffer packed = shapes_fetch(in->store, scratch.memory);
    id_list numbers = numbers_of(&scratch, &packed);
    const table *departures = find_departures(&scratch, &numbers);
    for (size_t at = 0; at < numbers.count; at += BODY_AT + (size_t)numbers.at[at + LENGTH_AT])
        if (table_get(departures, numbers.at[at + ID_AT], -1) < (int64_t)at)
            vec_push(in->memory, stored, numbers.at[at + ID_AT]);
    region_close(scratch.memory);
}

void shapes_unpack(const reader *in, const text_buffer *packed, shape_list *shapes)
{
    id_list numbers = numbers_of(in, packed);
    const table *departures = find_departures(in, &numbers);
    vec_reserve(in->memory, shapes, shapes->count + numbers.count / (BODY_AT + 1));
    for (size_t at = 0; at < numbers.count; at += BODY_AT + (size_t)numbers.at[at + LENGTH_AT]) {
        uint32_t *entry = numbers.at + at;
        if (table_get(departures, entry[ID_AT], -1) >= (int64_t)at)
            continue;
        find_types(in, entry + HEAD_AT, 1 + (size_t)entry[LENGTH_AT]);
        vec_push(
            in->memory, shapes,
            (rule_shape){entry[HEAD_AT], entry[LENGTH_AT], entry + BODY_AT, entry[ID_AT], false});
    }
}

void shapes_commit(gs_store *store, region *memory, const grammar *g, bool whole)
{
    text_buffer packed = {0};
    for_each (r, &g->rules) {
        bool is_listed = rule_was_live(r) && !whole;
        if (r->arity < r->length || rule_is_live(r) == is_listed)
            continue;
        uint32_t length = rule_is_live(r) ? r->length : 0;
        pack_number(memory, &packed, r->origin);
        pack_number(memory, &packed, length);
        pack_number(memory, &packed, g->symbols.at[r->head].origin);
        for (uint32_t i = 0; i < length; i++)
            pack_number(memory, &packed, g->symbols.at[r->body[i]].origin);
    }
    if (whole)
        sql_finish(sql_prepare(store, memory, SHAPES, "clear"));
    if (packed.count)
        sql_run(sql_prepare(store, memory, SHAPES, "add"), sql_blob(packed.at, packed.count));
}
