#include "learn/starts/frames/blocks.h"

block_set blocks_begin(hsmm *h)
{
    region *memory = region_child(h->memory);
    return (block_set){.memory = memory,
                       .h = h,
                       .block_of = table_new(memory),
                       .steps = table_new(memory),
                       .fillers = table_new(memory),
                       .change = change_begin(memory, h)};
}

void blocks_clear(block_set *b)
{
    b->stretches.count = b->blocks.count = 0;
    table_clear(b->block_of);
}

void blocks_add(block_set *b, uint64_t key, stretch added)
{
    int64_t *number = table_at(b->block_of, key);
    if (!*number) {
        vec_push(b->memory, &b->blocks, (block){ID_NONE, 0});
        *number = (int64_t)b->blocks.count;
    }
    block *group = &b->blocks.at[*number - 1];
    added.next = group->first;
    *group = (block){(uint32_t)b->stretches.count, group->count + 1};
    vec_push(b->memory, &b->stretches, added);
}

void blocks_of_expressions(block_set *b)
{
    for_each (token, &b->h->text->tokens)
        if (may_move(b->h, token))
            blocks_add(b, pair_key(token->state, token->filler), stretch_at(b->h->text, token));
}

bool blocks_choose(block_set *b, const block *group, uint32_t fewest)
{
    b->chosen.count = 0;
    if (group->count < fewest)
        return false;
    region_poll(b->memory);
    for (uint32_t id = group->first; id != ID_NONE; id = b->stretches.at[id].next) {
        const stretch *s = &b->stretches.at[id];
        const labelled_token *first = &b->h->text->tokens.at[s->first];
        if (first->length && first[s->length].length && first->state == s->state &&
            (!s->cut || first->length == s->length) &&
            (!b->chosen.count || s->first + s->length < vec_last(&b->chosen).first))
            vec_push(b->memory, &b->chosen, *s);
    }
    return b->chosen.count >= fewest;
}

void blocks_lengthen(block_set *b, uint32_t fewest)
{
    labelling *text = b->h->text;
    VEC(stretch) longer = {0};
    for_each (group, &b->blocks) {
        if (!blocks_choose(b, group, fewest))
            continue;
        for (size_t i = b->chosen.count; i-- > 0;) {
            stretch s = b->chosen.at[i];
            const labelled_token *next = &text->tokens.at[s.first + s.length];
            if (!may_move(b->h, next) || s.length + next->length > LONGEST_FILLER)
                continue;
            for (uint32_t k = 0; k < next->length; k++, s.length++)
                s.words = filler_extend(text, s.words, next[k].word);
            vec_push(b->memory, &longer, s);
        }
    }
    blocks_clear(b);
    for_each (s, &longer)
        blocks_add(b, pair_key(s->state, s->words), *s);
    vec_free(&longer);
}

static void note_segment(block_set *b, state_id before, state_id state, filler_id words, int change)
{
    *table_at(b->steps, pair_key(before, state)) += change;
    *table_at(b->fillers, pair_key(state, words)) += change;
}

static void note_move(block_set *b, const stretch *s, state_id target)
{
    labelling *text = b->h->text;
    const labelled_token *first = &text->tokens.at[s->first], *end = first + s->length;
    for (const labelled_token *token = first; token < end; token += token->length)
        note_segment(b, token[-1].state, token->state, token->filler, -1);
    --*table_at(b->steps, pair_key(end[-1].state, end->state));
    if (s->cut) {
        target = s->parts[1];
        note_segment(b, first[-1].state, s->parts[0], filler_of(text, s->first, s->cut), 1);
        note_segment(b, s->parts[0], target, filler_of(text, s->first + s->cut, s->length - s->cut),
                     1);
    } else {
        note_segment(b, first[-1].state, target, s->words, 1);
    }
    ++*table_at(b->steps, pair_key(target, end->state));
}

bool blocks_try(block_set *b, state_id target, double least_gain)
{
    table_clear(b->steps);
    table_clear(b->fillers);
    for_each (s, &b->chosen)
        note_move(b, s, target);
    const table_entry *entry;
    for (size_t cursor = 0; (entry = table_next(b->steps, &cursor));)
        if (entry->value)
            change_step(&b->change, key_first(entry->key), key_second(entry->key),
                        (int32_t)entry->value);
    for (size_t cursor = 0; (entry = table_next(b->fillers, &cursor));)
        if (entry->value)
            change_filler(&b->change, key_first(entry->key), key_second(entry->key),
                          (int32_t)entry->value);
    if (change_end(&b->change, least_gain) <= least_gain)
        return false;
    for_each (s, &b->chosen) {
        if (s->cut)
            labelling_set(b->h->text, s->first, s->cut, s->parts[0]);
        labelling_set(b->h->text, s->first + s->cut, s->length - s->cut,
                      s->cut ? s->parts[1] : target);
    }
    return true;
}

holder main_holder(const hsmm *h, filler_id words, state_id like, state_id except)
{
    holder best = {.state = EDGE_STATE};
    for_holders (link, h, first_filler_holder(h, words))
        if (link->count > best.count && link->state != except && !h->states[link->state].named &&
            serves_kind(h, link->state, h->states[like].kind))
            best = *link;
    return best;
}

uint32_t filler_uses(const hsmm *h, const labelled_token *segment, uint32_t kind)
{
    uint32_t uses = 0;
    for_holders (link, h, first_filler_holder(h, segment->filler))
        uses += kind == ANY_KIND || serves_kind(h, link->state, kind) ? link->count : 0;
    return uses;
}
