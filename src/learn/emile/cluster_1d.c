#include "learn/emile/blocks.h"

static int by_id(const void *left, const void *right)
{
    return ORDER(((const block *)left)->id, ((const block *)right)->id);
}

/* A block's id goes to the new block that has its first context. */
static void carry_ids(clustering *found, const block *before, size_t count,
                      const uint32_t *block_of_context)
{
    if (found->pairs->whole_context != ID_NONE)
        found->blocks.at[block_of_context[found->pairs->whole_context]].id = SENTENCE_BLOCK;
    for (size_t i = 0; i < count; i++) {
        block *heir = &found->blocks.at[block_of_context[before[i].members[CONTEXT].at[0]]];
        if (heir->id == ID_NONE && before[i].id != SENTENCE_BLOCK)
            heir->id = before[i].id;
    }
    for_each (b, &found->blocks)
        b->id = b->id == ID_NONE ? found->next_id++ : b->id;
    vec_sort(&found->blocks, by_id);
}

void cluster_in_one_dimension(clustering *found)
{
    region *memory = found->memory;
    const matrix *pairs = found->pairs;
    const block *before = found->blocks.at;
    size_t count_before = found->blocks.count;
    memset(&found->blocks, 0, sizeof found->blocks);
    interner *columns = interner_new(memory);
    uint32_t *block_of_context = NEW(memory, uint32_t, pairs->lines[CONTEXT].count);
    for (uint32_t id = 0; id < pairs->lines[CONTEXT].count; id++) {
        const line *context = &pairs->lines[CONTEXT].at[id];
        uint32_t index = interner_add(columns, context->crossings, context->degree * sizeof index);
        if (index == found->blocks.count) {
            vec_push(memory, &found->blocks, (block){.id = ID_NONE, .type = ID_NONE});
            vec_append(memory, &vec_last(&found->blocks).members[EXPRESSION], context->crossings,
                       context->degree);
        }
        vec_push(memory, &found->blocks.at[index].members[CONTEXT], id);
        block_of_context[id] = index;
    }
    carry_ids(found, before, count_before, block_of_context);
}
