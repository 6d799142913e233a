#include "learn/starts/frames/blocks.h"
#include "learn/starts/frames/moves.h"

/* EDGE_STATE unless a state like `user` holds these words time and again. */
static state_id state_holding(const hsmm *h, const labelled_token *first, uint32_t length,
                              state_id user)
{
    filler_id words = first->word;
    for (uint32_t i = 1; words && i < length; i++)
        words = filler_longer(h->text, words, first[i].word);
    holder best = main_holder(h, words, user, EDGE_STATE);
    return best.count >= REPEATED ? best.state : EDGE_STATE;
}

static void add_cut(block_set *b, stretch s, state_id left, state_id right)
{
    s.parts[0] = left;
    s.parts[1] = right;
    blocks_add(b, triple_key(s.state, left, right), s);
}

static void list_cuts(block_set *b, const labelled_token *segment)
{
    const hsmm *h = b->h;
    stretch s = stretch_at(h->text, segment);
    for (s.cut = 1; s.cut < s.length; s.cut++) {
        state_id left = state_holding(h, segment, s.cut, s.state);
        state_id right = state_holding(h, segment + s.cut, s.length - s.cut, s.state);
        if (left && right)
            add_cut(b, s, left, right);
        if (left && right != s.state && is_diverse(h, s.state))
            add_cut(b, s, left, s.state);
        if (right && left != s.state && is_diverse(h, s.state))
            add_cut(b, s, s.state, right);
    }
}

void cut_fillers(hsmm *h)
{
    block_set b = blocks_begin(h);
    for_each (token, &h->text->tokens)
        if (may_move(h, token))
            list_cuts(&b, token);
    for_each (group, &b.blocks)
        if (blocks_choose(&b, group, SMALLEST_BLOCK))
            blocks_try(&b, EDGE_STATE, 0);
    region_close(b.memory);
}
