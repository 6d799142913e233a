#include <math.h>

#include "learn/starts/frames/blocks.h"
#include "learn/starts/frames/moves.h"

typedef enum {
    BY_PREDECESSOR,
    BY_SUCCESSOR,
    BY_REPETITION,
    BY_SHAPE,
    BY_HOLDER, /* the other state that holds the filler */
    BY_FREQUENCY
} criterion;

static uint32_t value_by(const hsmm *h, const labelled_token *segment, criterion by)
{
    switch (by) {
    case BY_PREDECESSOR:
        return segment[-1].state;
    case BY_SUCCESSOR:
        return segment[segment->length].state;
    case BY_SHAPE:
        return segment->length > 1 ? WORD_SHAPES : h->background[segment->word].shape;
    case BY_HOLDER:
        return main_holder(h, segment->filler, segment->state, segment->state).state;
    default:
        return filler_uses(h, segment, ANY_KIND) > (by == BY_REPETITION ? 1 : LIST_USES);
    }
}

static void list_parts(block_set *b, criterion by)
{
    const hsmm *h = b->h;
    blocks_clear(b);
    for_each (token, &h->text->tokens) {
        const restaurant *fillers = &h->states[token->state].fillers;
        if (may_move(h, token) && fillers->draws >= 2 * SMALLEST_SPLIT &&
            (by <= BY_SUCCESSOR || fillers->distinct >= SMALLEST_CLASS))
            blocks_add(b, pair_key(token->state, value_by(h, token, by)),
                       stretch_at(h->text, token));
    }
}

static uint32_t uses_of_source(const block_set *b, const block *group)
{
    return b->h->states[b->stretches.at[group->first].state].fillers.draws;
}

static void try_new_state(block_set *b, double least_gain)
{
    state_id source = b->chosen.at->state, target = hsmm_spare_state(b->h, source);
    if (target != EDGE_STATE && blocks_try(b, target, least_gain))
        b->h->states[target].split_from = source;
}

static bool try_other_holder(block_set *b)
{
    const stretch *s = b->chosen.at;
    state_id target = main_holder(b->h, s->words, s->state, s->state).state;
    return target != EDGE_STATE && blocks_try(b, target, 0);
}

void split_states(hsmm *h)
{
    block_set b = blocks_begin(h);
    for (criterion by = 0; by < BY_FREQUENCY; by++) {
        list_parts(&b, by);
        for_each (group, &b.blocks) {
            uint32_t all = uses_of_source(&b, group), least = all / SPLIT_PARTS;
            if (group->count + least >= all || !blocks_choose(&b, group, SMALLEST_SPLIT))
                continue;
            bool moved = (by <= BY_SUCCESSOR || by == BY_HOLDER) && try_other_holder(&b);
            if (!moved && group->count >= least)
                try_new_state(&b, 0);
        }
    }
    region_close(b.memory);
}

void split_lists(hsmm *h)
{
    block_set b = blocks_begin(h);
    list_parts(&b, BY_FREQUENCY);
    for_each (group, &b.blocks) {
        double all = uses_of_source(&b, group), part = group->count, rest = all - part;
        if (all >= SMALLEST_LIST_SPLIT && MIN(part, rest) >= all / 4 &&
            blocks_choose(&b, group, SMALLEST_SPLIT) && is_diverse(h, b.chosen.at->state))
            try_new_state(&b, -LIST_LEEWAY * (part * log(all / part) + rest * log(all / rest)));
    }
    region_close(b.memory);
}
