#include "store/shapes.h"

#include "store/codec.h"
#include "store/working_set.h"

static const char SHAPES[] = {
#include "src/store/shapes.sql.inc"
};

enum { ID_AT, LENGTH_AT, HEAD_AT, BODY_AT };

static id_list read_numbers(const reader *in, region *memory)
{
    id_list numbers = {0};
    for (sql_query *row = sql_prepare(in->store, memory, SHAPES, "pieces"); sql_next(row);) {
        size_t size;
        const void *packed = sql_get_blob(row, 0, &size);
        if (!unpack_numbers(memory, packed, size, &numbers))
            store_damaged(in->store, memory, "the list of rule shapes is cut short");
    }
    return numbers;
}

/* Puts the model's ids in place of stored ones. False if it lacks one of the types. */
static bool find_types(const reader *in, uint32_t *types, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if ((types[i] = (symbol_id)table_get(in->types, types[i], ID_NONE)) == ID_NONE)
            return false;
    return true;
}

void shapes_read(const reader *in, region *memory, shape_list *shapes, id_list *stored_ids)
{
    id_list numbers = read_numbers(in, memory);
    for (size_t at = 0; at < numbers.count;) {
        uint32_t *entry = numbers.at + at;
        size_t left = numbers.count - at;
        if (left <= BODY_AT || !entry[LENGTH_AT] || entry[LENGTH_AT] > left - BODY_AT)
            store_damaged(in->store, memory, "the list of rule shapes is malformed");
        if (find_types(in, entry + HEAD_AT, 1 + (size_t)entry[LENGTH_AT])) {
            vec_push(memory, shapes,
                     (rule_shape){entry[HEAD_AT], entry[LENGTH_AT], entry + BODY_AT, false});
            vec_push(memory, stored_ids, entry[ID_AT]);
        }
        at += BODY_AT + (size_t)entry[LENGTH_AT];
    }
}

void shapes_commit(gs_store *store, region *memory, const grammar *g, bool whole)
{
    text_buffer packed = {0};
    for_each (r, &g->rules) {
        if (r->arity < r->length || !rule_is_live(r) || (rule_was_live(r) && !whole))
            continue;
        pack_number(memory, &packed, r->origin);
        pack_number(memory, &packed, r->length);
        pack_number(memory, &packed, g->symbols.at[r->head].origin);
        for (uint32_t i = 0; i < r->length; i++)
            pack_number(memory, &packed, g->symbols.at[r->body[i]].origin);
    }
    if (whole)
        sql_finish(sql_prepare(store, memory, SHAPES, "clear"));
    if (packed.count)
        sql_run(sql_prepare(store, memory, SHAPES, "add"), sql_blob(packed.at, packed.count));
}
