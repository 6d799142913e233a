/* What follows from the blocks: the characteristic and secondary members of section 2.3. */
#include "learn/emile/blocks.h"

#include "learn/emile/trie.h"

clustering *clustering_new(region *memory, const matrix *pairs, emile_settings settings)
{
    clustering *found = NEW(memory, clustering, 1);
    *found = (clustering){
        .memory = memory, .pairs = pairs, .settings = settings, .next_id = SENTENCE_BLOCK + 1};
    return found;
}

void count_memberships(clustering *found)
{
    for (side which = 0; which < SIDES; which++) {
        uint32_t *counts = NEW(found->memory, uint32_t, found->pairs->lines[which].count);
        for_each (b, &found->blocks)
            for_each (id, &b->members[which])
                counts[*id]++;
        found->memberships[which] = counts;
    }
}

typedef struct {
    region *memory; /* of the result */
    const clustering *found;
    table *listed; /* hashes of the members so far */
    member_list members;
    trie characteristic; /* the block of each such expression; ID_NONE where none ends */
} lister;

static void add_member(lister *l, uint32_t index, side which, role part, place where)
{
    uint64_t text = place_hash(l->found->pairs->corpus, where, which);
    if (!(*table_at(l->listed, hash_bytes(&text, sizeof text, pair_key(index, which))))++)
        vec_push(l->memory, &l->members, (block_member){index, which, part, where});
}

static void index_expression(lister *l, uint32_t index, place where)
{
    const symbol_id *words = l->found->pairs->corpus->sentences.at[where.sentence].words;
    uint32_t node = 0;
    for (uint32_t i = where.start; i < where.end; i++)
        node = trie_extend(&l->characteristic, node, words[i]);
    l->characteristic.values.at[node] = index;
}

static void add_primary_members(lister *l, uint32_t index, side which)
{
    for_each (id, &l->found->blocks.at[index].members[which]) {
        bool only_here = is_characteristic(l->found, which, *id);
        place where = l->found->pairs->lines[which].at[*id].witness;
        add_member(l, index, which, only_here ? CHARACTERISTIC : PRIMARY, where);
        if (only_here && which == EXPRESSION)
            index_expression(l, index, where);
    }
}

static void add_secondary_expressions(lister *l, uint32_t index)
{
    const matrix *pairs = l->found->pairs;
    const block *b = &l->found->blocks.at[index];
    for_each (id, &b->members[CONTEXT])
        if (is_characteristic(l->found, CONTEXT, *id))
            for (size_t i = pairs->first_place[*id]; i < pairs->first_place[*id + 1]; i++)
                add_member(l, index, EXPRESSION, SECONDARY, pairs->places.at[i]);
}

static void add_secondary_contexts(lister *l, sentence_id id)
{
    const sentence *s = &l->found->pairs->corpus->sentences.at[id];
    for (uint32_t start = 0; s->count && start < s->length; start++) {
        uint32_t node = 0;
        for (uint32_t end = start + 1; end <= s->length; end++) {
            node = trie_child(&l->characteristic, node, s->words[end - 1]);
            if (!node)
                break;
            if (l->characteristic.values.at[node] != ID_NONE)
                add_member(l, l->characteristic.values.at[node], CONTEXT, SECONDARY,
                           (place){id, start, end});
        }
    }
}

member_list list_members(region *memory, const clustering *found)
{
    region *scratch = region_child(memory);
    lister l = {.memory = memory,
                .found = found,
                .listed = table_new(scratch),
                .characteristic = trie_new(scratch, ID_NONE)};
    for (uint32_t index = 0; index < found->blocks.count; index++) {
        region_poll(scratch);
        add_primary_members(&l, index, CONTEXT);
        add_primary_members(&l, index, EXPRESSION);
        add_secondary_expressions(&l, index);
    }
    for (sentence_id id = 0; id < found->pairs->corpus->sentences.count; id++) {
        region_poll(scratch);
        add_secondary_contexts(&l, id);
    }
    region_close(scratch);
    return l.members;
}
