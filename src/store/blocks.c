#include "store/blocks.h"

#include "learn/emile/listing.h"
#include "store/codec.h"
#include "store/notes.h"
#include "store/store.h"

static const char BLOCKS[] = {
#include "src/store/blocks.sql.inc"
};

static const char *const ROLE_NAMES[] = {"characteristic", "primary", "secondary"};

static bool is_emile(gs_store *store, region *memory, int64_t version)
{
    return sql_scalar(sql_bind(sql_prepare(store, memory, BLOCKS, "is_emile"), sql_int(version)),
                      0);
}

static block_listing listing_of(gs_store *store, region *memory, int64_t version,
                                const model *corpus)
{
    method_notes notes = notes_stored(store, memory, version);
    return blocks_listed(memory, &notes,
                         corpus ? corpus : store_load_model(store, memory, version));
}

static void write_blocks(gs_store *store, region *memory, block_listing listing)
{
    sql_rows *out = sql_prepare_rows(store, memory, BLOCKS, "add_block");
    for_each (b, &listing.blocks)
        sql_add(out, sql_int(b->id), b->type == ID_NONE ? sql_null() : sql_int(b->type));
    sql_flush(out);
    out = sql_prepare_rows(store, memory, BLOCKS, "add_member");
    for_each (member, &listing.members)
        sql_add(out, sql_int(member->block), sql_int(member->which), sql_int(member->part),
                sql_int(member->sentence), sql_int(member->start), sql_int(member->size));
    sql_flush(out);
}

void blocks_recount(gs_store *store, region *memory, int64_t version, const model *corpus)
{
    region *scratch = region_child(memory);
    if (sql_scalar(sql_prepare(store, scratch, BLOCKS, "any"), 0))
        sql_script(store, scratch, sql_named(scratch, BLOCKS, "clear"));
    if (is_emile(store, scratch, version))
        write_blocks(store, scratch, listing_of(store, scratch, version, corpus));
    region_close(scratch);
}

static listed_members members_of_type(gs_store *store, region *memory, int64_t version,
                                      uint32_t type)
{
    enum { SIDE, ROLE, SENTENCE, START, SIZE };
    listed_members found = {0};
    if (version != sql_scalar(sql_prepare(store, memory, BLOCKS, "newest"), 0)) {
        block_listing listing = listing_of(store, memory, version, NULL);
        for_each (member, &listing.members)
            if (member->type == type)
                vec_push(memory, &found, *member);
        return found;
    }
    sql_query *row = sql_prepare(store, memory, BLOCKS, "members_of_type");
    for (sql_bind(row, sql_int(type)); sql_next(row);)
        vec_push(
            memory, &found,
            (listed_member){.which = (side)sql_get_below(row, SIDE, SIDES),
                            .part = (role)sql_get_below(row, ROLE, COUNT_OF(ROLE_NAMES)),
                            .sentence = (uint32_t)sql_get_below(row, SENTENCE, STORED_ID_BOUND),
                            .start = (uint32_t)sql_get_below(row, START, STORED_ID_BOUND),
                            .size = (uint32_t)sql_get_below(row, SIZE, STORED_ID_BOUND)});
    return found;
}

static void spell_member(gs_store *store, region *memory, sql_query *sentences, listed_member row,
                         text_buffer *spelled)
{
    size_t start = row.start, end = start + row.size;
    bool found = sql_next(sql_bind(sentences, sql_int(row.sentence)));
    const char *text = found ? sql_get_text(sentences, 0) : "";
    if (end > strlen(text))
        store_damaged(store, memory, "a block's member lies outside its sentence");
    spelled->count = 0;
    if (row.which == EXPRESSION) {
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
    listed_members rows = members_of_type(store, scratch, version, stored_type);
    vec_sort(&rows, listed_member_order);
    sql_query *sentences = sql_prepare(store, scratch, BLOCKS, "sentence_text");
    interner *listed[SIDES] = {interner_new(scratch), interner_new(scratch)};
    text_buffer text = {0};
    for_each (row, &rows) {
        region_poll(scratch);
        side which = row->which;
        block_entries *entries = which == CONTEXT ? contexts : expressions;
        spell_member(store, scratch, sentences, *row, &text);
        if (interner_add(listed[which], text.at, text.count) == entries->count &&
            entries->count++ < limit)
            vec_push(
                memory, &entries->first,
                (block_entry){region_copy(memory, text.at, text.count), ROLE_NAMES[row->part]});
    }
    region_close(scratch);
}
