#include "learn/starts/frames/change.h"

hsmm_change change_begin(region *memory, hsmm *h)
{
    return (hsmm_change){.memory = memory, .h = h, .is_touched = NEW(memory, bool, h->capacity)};
}

static void touch(hsmm_change *c, state_id state)
{
    if (c->is_touched[state])
        return;
    if (!c->touched.count)
        c->gain = -hsmm_shared_score(c->h);
    c->is_touched[state] = true;
    vec_push(c->memory, &c->touched, state);
    c->gain -= hsmm_state_score(c->h, state);
}

void change_step(hsmm_change *c, state_id from, state_id to, int32_t change)
{
    touch(c, from);
    touch(c, to);
    c->gain += hsmm_count_step(c->h, from, to, change);
    vec_push(c->memory, &c->steps, (count_change){from, to, change});
}

void change_filler(hsmm_change *c, state_id state, filler_id words, int32_t change)
{
    touch(c, state);
    c->gain += hsmm_count_filler(c->h, state, words, change);
    vec_push(c->memory, &c->fillers, (count_change){state, words, change});
}

static void take_back(hsmm_change *c)
{
    for (size_t i = c->steps.count; i-- > 0;)
        hsmm_count_step(c->h, c->steps.at[i].state, c->steps.at[i].other, -c->steps.at[i].change);
    for (size_t i = c->fillers.count; i-- > 0;)
        hsmm_count_filler(c->h, c->fillers.at[i].state, c->fillers.at[i].other,
                          -c->fillers.at[i].change);
}

double change_end(hsmm_change *c, double least_gain)
{
    double gain = c->touched.count ? c->gain + hsmm_shared_score(c->h) : 0;
    for_each (state, &c->touched) {
        gain += hsmm_state_score(c->h, *state);
        c->is_touched[*state] = false;
    }
    if (gain <= least_gain)
        take_back(c);
    c->steps.count = c->fillers.count = c->touched.count = 0;
    return gain;
}
