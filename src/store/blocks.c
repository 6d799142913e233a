#include "store/blocks.h"

#include "learn/emile/notes.h"
#include "store/codec.h"
#include "store/sql.h"
#include "store/store.h"

static const char BLOCKS[] = {
#include "src/store/blocks.sql.inc"
};

static const char *const ROLE_NAMES[] = {"characteristic", "primary", "secondary"};

/* A row of block_member. */
enum { BLOCK, SIDE, ROLE, SENTENCE, START, SIZE, COLUMNS };
typedef struct {
    uint32_t column[COLUMNS];
} member_row;

typedef VEC(member_row) member_rows;

static bool is_emile(gs_store *store, region *memory, int64_t version)
{
    return sql_scalar(sql_bind(sql_prepare(store, memory, BLOCKS, "is_emile"), sql_int(version)),
                      0);
}

/* Its types are stored ids. */
static method_notes notes_stored(gs_store *store, region *memory, int64_t version)
{
    method_notes notes = {0};
    sql_query *row = sql_prepare(store, memory, BLOCKS, "notes");
    for (sql_bind(row, sql_int(version)); sql_next(row);)
        for (int column = 0; column < 2; column++) {
            size_t size;
            const void *blob = sql_get_blob(row, column, &size);
            if (!unpack_numbers(memory, blob, size, column ? &notes.numbers : &notes.types))
                store_damaged(store, memory, "the blocks are cut short");
        }
    for_each (type, &notes.types)
        --*type; /* 0, for no type, becomes ID_NONE */
    return notes;
}

/* Each block's `type` is a stored id. NULL if the version has no blocks, as after a bare import. */
static clustering *load_blocks(gs_store *store, region *memory, int64_t version,
                               const model *corpus)
{
    method_notes notes = notes_stored(store, memory, version);
    emile_settings settings;
    if (!notes_read_settings(&notes, &settings))
        return NULL;
    corpus = corpus ? corpus : store_load_model(store, memory, version);
    clustering *found =
        clustering_new(memory, matrix_of(memory, corpus, settings.longest, CLUSTERABLE), settings);
    notes_read_blocks(&notes, found);
    count_memberships(found);
    return found;
}

/* For each sentence, the byte at which each word starts, and one past its end. */
static const uint32_t **word_offsets(region *memory, const model *corpus)
{
    const uint32_t **offsets = NEW(memory, const uint32_t *, corpus->sentences.count);
    id_list own = {0};
    for_each (s, &corpus->sentences) {
        own.count = 0;
        vec_push(memory, &own, 0);
        for (uint32_t i = 0; i < s->length; i++)
            vec_push(memory, &own,
                     vec_last(&own) + strlen(corpus->grammar->symbols.at[s->words[i]].text) + 1);
        offsets[s - corpus->sentences.at] = region_copy(memory, own.at, own.count * sizeof *own.at);
    }
    return offsets;
}

static int compare_from(int first, const member_row *a, const member_row *b)
{
    int i = first;
    while (i + 1 < COLUMNS && a->column[i] == b->column[i])
        i++;
    return ORDER(a->column[i], b->column[i]);
}

static int by_key(const void *left, const void *right)
{
    return compare_from(BLOCK, left, right);
}

static int by_side_then_role(const void *left, const void *right)
{
    return compare_from(SIDE, left, right);
}

/* Of the blocks of one type, or of all for ID_NONE. */
static member_rows rows_of(region *memory, const clustering *found, uint32_t type)
{
    const model *corpus = found->pairs->corpus;
    const uint32_t **offsets = word_offsets(memory, corpus);
    member_list members = list_members(memory, found);
    member_rows rows = {0};
    for_each (member, &members) {
        const block *owner = &found->blocks.at[member->block];
        const uint32_t *starts = offsets[member->where.sentence];
        uint32_t start = starts[member->where.start], end = starts[member->where.end] - 1;
        if (type == ID_NONE || owner->type == type)
            vec_push(memory, &rows,
                     (member_row){{owner->id, member->which, member->part,
                                   corpus->sentences.at[member->where.sentence].origin, start,
                                   end - start}});
    }
    return rows;
}

static void write_blocks(gs_store *store, region *memory, const clustering *found)
{
    sql_rows *blocks = sql_prepare_rows(store, memory, BLOCKS, "add_block");
    for_each (b, &found->blocks)
        sql_add(blocks, sql_int(b->id), b->type == ID_NONE ? sql_null() : sql_int(b->type));
    sql_flush(blocks);
    member_rows rows = rows_of(memory, found, ID_NONE);
    vec_sort(&rows, by_key);
    sql_rows *members = sql_prepare_rows(store, memory, BLOCKS, "add_member");
    for_each (row, &rows) {
        sql_value values[COLUMNS];
        for (int i = 0; i < COLUMNS; i++)
            values[i] = sql_int(row->column[i]);
        sql_add_values(members, values, COLUMNS);
    }
    sql_flush(members);
}

void blocks_recount(gs_store *store, region *memory, int64_t version, const model *corpus)
{
    region *scratch = region_child(memory);
    if (sql_scalar(sql_prepare(store, scratch, BLOCKS, "any"), 0))
        sql_script(store, scratch, sql_named(scratch, BLOCKS, "clear"));
    const clustering *found =
        is_emile(store, scratch, version) ? load_blocks(store, scratch, version, corpus) : NULL;
    if (found)
        write_blocks(store, scratch, found);
    region_close(scratch);
}

static member_rows rows_of_type(gs_store *store, region *memory, int64_t version, uint32_t type)
{
    member_rows rows = {0};
    if (version != sql_scalar(sql_prepare(store, memory, BLOCKS, "newest"), 0)) {
        const clustering *found = load_blocks(store, memory, version, NULL);
        return found ? rows_of(memory, found, type) : rows;
    }
    static const int64_t BOUNDS[COLUMNS] = {STORED_ID_BOUND, SIDES,           COUNT_OF(ROLE_NAMES),
                                            STORED_ID_BOUND, STORED_ID_BOUND, STORED_ID_BOUND};
    sql_query *stored = sql_prepare(store, memory, BLOCKS, "members_of_type");
    for (sql_bind(stored, sql_int(type)); sql_next(stored);) {
        member_row row;
        for (int i = 0; i < COLUMNS; i++)
            row.column[i] = (uint32_t)sql_get_below(stored, i, BOUNDS[i]);
        vec_push(memory, &rows, row);
    }
    return rows;
}

static void spell_member(gs_store *store, region *memory, sql_query *sentences, member_row row,
                         text_buffer *spelled)
{
    size_t start = row.column[START], end = start + row.column[SIZE];
    bool found = sql_next(sql_bind(sentences, sql_int(row.column[SENTENCE])));
    const char *text = found ? sql_get_text(sentences, 0) : "";
    if (end > strlen(text))
        store_damaged(store, memory, "a block's member lies outside its sentence");
    spelled->count = 0;
    if (row.column[SIDE] == EXPRESSION) {
        vec_append(memory, spelled, text + start, end - start);
        return;
    }
    vec_append(memory, spelled, text, start);
    vec_append(memory, spelled, "(.)", strlen("(.)"));
    vec_append(memory, spelled, text + end, strlen(text + end));
}

void blocks_of_type(gs_store *store, region *memory, int64_t version, uint32_t stored_type,
                    size_t limit, block_entries *contexts, block_entries *expressions)
{
    *contexts = *expressions = (block_entries){0};
    if (!is_emile(store, memory, version))
        return;
    region *scratch = region_child(memory);
    member_rows rows = rows_of_type(store, scratch, version, stored_type);
    vec_sort(&rows, by_side_then_role);
    sql_query *sentences = sql_prepare(store, scratch, BLOCKS, "sentence_text");
    interner *listed[SIDES] = {interner_new(scratch), interner_new(scratch)};
    text_buffer text = {0};
    for_each (row, &rows) {
        region_poll(scratch);
        side which = row->column[SIDE];
        block_entries *entries = which == CONTEXT ? contexts : expressions;
        spell_member(store, scratch, sentences, *row, &text);
        if (interner_add(listed[which], text.at, text.count) == entries->count &&
            entries->count++ < limit)
            vec_push(memory, &entries->first,
                     (block_entry){region_copy(memory, text.at, text.count),
                                   ROLE_NAMES[row->column[ROLE]]});
    }
    region_close(scratch);
}
