#include "store/notes.h"

#include "store/codec.h"

static const char NOTES[] = {
#include "src/store/notes.sql.inc"
};

method_notes notes_stored(gs_store *store, region *memory, int64_t version)
{
    method_notes notes = {0};
    region *scratch = region_child(memory);
    sql_query *row = sql_prepare(store, scratch, NOTES, "pieces");
    for (sql_bind(row, sql_int(version)); sql_next(row);)
        for (int column = 0; column < 2; column++) {
            size_t size;
            const void *blob = sql_get_blob(row, column, &size);
            if (!unpack_numbers(memory, blob, size, column ? &notes.numbers : &notes.types))
                store_damaged(store, memory, "the method's notes are cut short");
        }
    region_close(scratch);
    for_each (type, &notes.types)
        --*type; /* 0, for no type, becomes ID_NONE */
    return notes;
}

static void copy_list(region *memory, id_list *to, const id_list *from)
{
    to->count = 0;
    vec_append(memory, to, from->at, from->count);
}

void notes_load(working_set *set, int64_t version)
{
    method_notes *notes = &set->next->notes;
    const grammar *g = set->next->model->grammar;
    *notes = notes_stored(set->in.store, set->next->model->memory, version);
    for_each (type, &notes->types) {
        symbol_id id = (symbol_id)table_get(set->in.types, *type, ID_NONE);
        *type = id != ID_NONE && g->symbols.at[id].counts.rules ? id : ID_NONE;
    }
    if (version == set->before.version) {
        copy_list(set->in.memory, &set->stored_notes.types, &notes->types);
        copy_list(set->in.memory, &set->stored_notes.numbers, &notes->numbers);
    }
}

static bool begins_with(const id_list *list, const id_list *start)
{
    return list->count >= start->count &&
           (!start->count || memcmp(list->at, start->at, start->count * sizeof *list->at) == 0);
}

void notes_commit(working_set *set, region *scratch)
{
    const method_notes *notes = &set->next->notes;
    method_notes kept = set->stored_notes;
    sql_value version = sql_int(set->before.version + 1);
    if (!begins_with(&notes->types, &kept.types) || !begins_with(&notes->numbers, &kept.numbers)) {
        sql_run(sql_prepare(set->in.store, scratch, NOTES, "end"), version);
        kept = (method_notes){0};
    }
    const symbol *symbols = set->next->model->grammar->symbols.at;
    text_buffer types = {0}, numbers = {0};
    for (size_t i = kept.types.count; i < notes->types.count; i++) {
        symbol_id type = notes->types.at[i];
        pack_number(scratch, &types, type == ID_NONE ? 0 : symbols[type].origin + 1);
    }
    for (size_t i = kept.numbers.count; i < notes->numbers.count; i++)
        pack_number(scratch, &numbers, notes->numbers.at[i]);
    if (types.count || numbers.count)
        sql_run(sql_prepare(set->in.store, scratch, NOTES, "add"), version,
                sql_blob(types.at, types.count), sql_blob(numbers.at, numbers.count));
}
