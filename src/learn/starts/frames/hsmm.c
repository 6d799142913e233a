#include "learn/starts/frames/hsmm.h"

#include <math.h>

static double log_gamma(double x)
{
    int sign;
    return lgamma_r(x, &sign);
}

double hsmm_log_gamma(hsmm *h, uint32_t count)
{
    while (h->log_gammas.count <= count)
        vec_push(h->memory, &h->log_gammas,
                 h->log_gammas.count ? log_gamma((double)h->log_gammas.count) : 0);
    return h->log_gammas.at[count];
}

/* A close fit to the root of  distinct = strength * ln(1 + draws / strength),  with the share of
 * distinct draws kept away from 0 and 1. */
double restaurant_strength(restaurant counts)
{
    if (!counts.draws)
        return 1;
    double share = (counts.distinct - 0.7) / (counts.draws + 0.5);
    return counts.draws * share / ((1 - share) * (2 - 0.8 * log(share)));
}

double restaurant_score(restaurant counts)
{
    if (!counts.draws)
        return 0;
    double strength = restaurant_strength(counts);
    return counts.distinct * log(strength) + log_gamma(strength) -
           log_gamma(strength + counts.draws);
}

/* ---- Counting ---- */

static double serve(hsmm *h, restaurant *counts, uint32_t before, int32_t change)
{
    uint32_t after = before + change;
    counts->draws += change;
    counts->distinct += (after > 0) - (before > 0);
    return hsmm_log_gamma(h, after) - hsmm_log_gamma(h, before);
}

/* Returns the count before the change. */
static uint32_t count_holder(hsmm *h, uint32_t *first, state_id state, int32_t change)
{
    vec_reserve(h->memory, &h->holders, h->holders.count + 1);
    for (uint32_t *link = first; *link; link = &h->holders.at[*link].next) {
        holder *found = &h->holders.at[*link];
        if (found->state != state)
            continue;
        found->count += change;
        if (!found->count) {
            uint32_t spare = *link;
            *link = found->next;
            found->next = h->spare_holder;
            h->spare_holder = spare;
        }
        return found->count - change;
    }
    uint32_t added = h->spare_holder;
    if (added)
        h->spare_holder = h->holders.at[added].next;
    else
        added = (uint32_t)h->holders.count++;
    h->holders.at[added] = (holder){state, (uint32_t)change, *first};
    *first = added;
    return 0;
}

/* One draw more or less from a small Dirichlet distribution; `step` is 1 or -1. */
static double count_draw(uint32_t *count, uint32_t total_before, double prior, int32_t step)
{
    *count += step;
    uint32_t others = *count - (step > 0), total = total_before - (step < 0);
    return step * log((others + SPELLING_PRIOR * prior) / (total + SPELLING_PRIOR));
}

static double count_word(hsmm *h, state_id id, symbol_id word, word_place place, int32_t step)
{
    hsmm_state *state = &h->states[id];
    const background_word *shared = &h->background[word];
    bool common = shared->shape == SHAPE_COMMON;
    uint32_t *rarity = state->rarity[place];
    double score = count_draw(&rarity[common], rarity[0] + rarity[1], 0.5, step);
    if (common)
        return score + step * (double)shared->log_chance[place];
    if (place != PLACE_ONLY) {
        uint32_t before = count_holder(h, &h->word_holders[word * PLACES + place], id, step);
        score += serve(h, &state->words[place], before, step);
        if (before && before + step)
            return score;
    }
    score += count_draw(&state->shapes[place][shared->shape], state->shape_totals[place],
                        h->shape_chance[shared->shape], step);
    state->shape_totals[place] += step;
    return score + step * (double)shared->log_chance[place];
}

static word_place place_in(const filler *whole, const filler *part)
{
    if (part == whole)
        return whole->length == 1 ? PLACE_ONLY : PLACE_LAST;
    return part->length == 1 ? PLACE_FIRST : PLACE_MIDDLE;
}

static const filler *shorter(const labelling *text, const filler *part)
{
    return part->prefix == ID_NONE ? NULL : &text->fillers.at[part->prefix];
}

double hsmm_count_filler(hsmm *h, state_id id, filler_id words, int32_t change)
{
    if (words >= h->filler_holders.count)
        vec_resize(h->memory, &h->filler_holders, h->text->fillers.count);
    hsmm_state *state = &h->states[id];
    uint32_t distinct = state->fillers.distinct;
    uint32_t before = count_holder(h, &h->filler_holders.at[words], id, change);
    double score = serve(h, &state->fillers, before, change);
    int32_t step = (int32_t)(state->fillers.distinct - distinct);
    if (!step)
        return score;
    const filler *whole = &h->text->fillers.at[words];
    uint32_t size = MIN(whole->length, LONGEST_FILLER) - 1;
    score += count_draw(&state->lengths[size], distinct, h->length_chance[size], step);
    bool all_common = true;
    for (const filler *part = whole; part; part = shorter(h->text, part)) {
        score += count_word(h, id, part->word, place_in(whole, part), step);
        all_common &= h->background[part->word].shape == SHAPE_COMMON;
    }
    return score - (all_common ? step * WORDING_COST : 0);
}

double hsmm_count_step(hsmm *h, state_id from, state_id to, int32_t change)
{
    uint32_t *count = &h->steps[(size_t)from * h->capacity + to], before = *count;
    *count += change;
    int32_t step = (*count > 0) - (before > 0);
    h->states[to].predecessors += step;
    h->distinct_steps += step;
    return serve(h, &h->states[from].successors, before, change);
}

void hsmm_count_utterance(hsmm *h, const utterance *u, int32_t change)
{
    for_segments (token, h->text, u) {
        hsmm_count_step(h, token[-1].state, token->state, change);
        hsmm_count_filler(h, token->state, token->filler, change);
    }
    hsmm_count_step(h, h->text->tokens.at[u->end - 1].state, EDGE_STATE, change);
}

double hsmm_state_score(hsmm *h, state_id id)
{
    const hsmm_state *state = &h->states[id];
    double score = restaurant_score(state->fillers) + restaurant_score(state->successors);
    for (word_place place = 0; place < PLACE_ONLY; place++)
        score += restaurant_score(state->words[place]);
    return score + hsmm_log_gamma(h, state->predecessors);
}

double hsmm_shared_score(const hsmm *h)
{
    return -log_gamma(h->distinct_steps + 1.0);
}

state_id hsmm_spare_state(hsmm *h, state_id like)
{
    for (state_id id = h->first_spare; id < h->capacity; id++)
        if (!h->states[id].fillers.draws && !h->states[id].kept) {
            h->states[id] = (hsmm_state){.kind = h->states[like].kind};
            h->text->state_count = MAX(h->text->state_count, id + 1);
            return id;
        }
    return EDGE_STATE;
}

void hsmm_fit_background(hsmm *h)
{
    const labelling *text = h->text;
    uint32_t *uses = NEW(h->memory, uint32_t, (size_t)text->word_count * PLACES);
    for (filler_id id = 0; id < h->filler_holders.count; id++) {
        const filler *whole = &text->fillers.at[id];
        if (h->filler_holders.at[id])
            for (const filler *part = whole; part; part = shorter(text, part))
                uses[part->word * PLACES + place_in(whole, part)]++;
    }
    background_fit(h->background, text->word_count, uses);
    region_free(uses);
}

hsmm *hsmm_new(region *memory, labelling *text)
{
    hsmm *h = NEW(memory, hsmm, 1);
    state_id stray = text->state_count++;
    uint32_t capacity = text->state_count + SPARE_STATES;
    *h = (hsmm){.memory = memory,
                .text = text,
                .capacity = capacity,
                .first_spare = EDGE_STATE + 1,
                .states = NEW(memory, hsmm_state, capacity),
                .steps = NEW(memory, uint32_t, (size_t)capacity * capacity),
                .word_holders = NEW(memory, uint32_t, (size_t)text->word_count * PLACES)};
    h->stray = stray;
    h->states[stray] = (hsmm_state){.kind = NO_KIND, .kept = true};
    vec_resize(memory, &h->holders, 1);
    h->background = background_new(memory, text, h->shape_chance);
    for (size_t size = 0; size < LONGEST_FILLER; size++)
        h->length_chance[size] = ldexp(1, -(int)size - 1);
    for_each (u, &text->utterances) {
        if (!is_labelled(text, u))
            continue;
        for_segments (token, text, u)
            hsmm_serve_kind(h, token->state, u->kind);
        hsmm_count_utterance(h, u, 1);
    }
    hsmm_fit_background(h);
    return h;
}
