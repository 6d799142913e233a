#include "learn/emile/listing.h"

#include "learn/emile/notes.h"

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

int listed_member_order(const void *left, const void *right)
{
    const listed_member *a = left, *b = right;
    const int orders[] = {ORDER(a->which, b->which), ORDER(a->part, b->part),
                          ORDER(a->sentence, b->sentence), ORDER(a->start, b->start)};
    for (size_t i = 0; i < COUNT_OF(orders); i++)
        if (orders[i])
            return orders[i];
    return ORDER(a->size, b->size);
}

static int by_block(const void *left, const void *right)
{
    const listed_member *a = left, *b = right;
    return a->block != b->block ? ORDER(a->block, b->block) : listed_member_order(a, b);
}

block_listing blocks_listed(region *memory, const method_notes *notes, const model *corpus)
{
    block_listing listing = {0};
    emile_settings settings;
    if (!notes_read_settings(notes, &settings))
        return listing;
    clustering *found =
        clustering_new(memory, matrix_of(memory, corpus, settings.longest, CLUSTERABLE), settings);
    notes_read_blocks(notes, found);
    count_memberships(found);
    vec_append(memory, &listing.blocks, found->blocks.at, found->blocks.count);
    const uint32_t **offsets = word_offsets(memory, corpus);
    member_list members = list_members(memory, found);
    for_each (member, &members) {
        const block *owner = &found->blocks.at[member->block];
        const uint32_t *starts = offsets[member->where.sentence];
        uint32_t start = starts[member->where.start], end = starts[member->where.end] - 1;
        vec_push(memory, &listing.members,
                 (listed_member){owner->id, owner->type, member->which, member->part,
                                 corpus->sentences.at[member->where.sentence].origin, start,
                                 end - start});
    }
    vec_sort(&listing.members, by_block);
    return listing;
}
