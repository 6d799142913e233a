#include <math.h>

#include "learn/starts/frames/blocks.h"
#include "learn/starts/frames/moves.h"

enum { MOST_SEGMENTS = 3, PLACES_SAMPLED = 8 };

/* The other state that most often stands between the neighbours of the chosen stretches. */
static state_id fittest_state(const block_set *b, bool must_be_class, double *fits)
{
    const hsmm *h = b->h;
    const labelled_token *tokens = h->text->tokens.at;
    memset(fits, 0, h->text->state_count * sizeof *fits);
    state_id best = EDGE_STATE;
    for (size_t i = 0; i < b->chosen.count; i += 1 + b->chosen.count / PLACES_SAMPLED) {
        const stretch *s = &b->chosen.at[i];
        state_id before = tokens[s->first - 1].state, after = tokens[s->first + s->length].state;
        bool whole = tokens[s->first].length == s->length;
        for (state_id id = EDGE_STATE + 1; id < h->text->state_count; id++) {
            const hsmm_state *state = &h->states[id];
            if (!hsmm_steps(h, before, id) || !serves_kind(h, id, h->states[s->state].kind) ||
                state->named || (whole && id == s->state))
                continue;
            if (must_be_class && (state->fillers.distinct < SMALLEST_CLASS ||
                                  state->fillers.draws < b->chosen.count))
                continue;
            double uses = state->fillers.draws + 1.0;
            fits[id] += sqrt(hsmm_steps(h, before, id) / uses * hsmm_steps(h, id, after) /
                             (uses + (double)b->chosen.count));
            best = fits[id] > fits[best] ? id : best;
        }
    }
    return best;
}

/* Whether some part of the chosen expression is seldom found outside it, as in "new york". */
static bool is_bound(const block_set *b)
{
    const labelled_token *first = &b->h->text->tokens.at[b->chosen.at->first];
    uint32_t kind = b->h->states[first->state].kind;
    for (const labelled_token *part = first; part < first + b->chosen.at->length;
         part += part->length)
        if ((double)b->chosen.count >= BOUND_SHARE * filler_uses(b->h, part, kind))
            return true;
    return false;
}

static bool has_function_word(const hsmm *h, const stretch *s)
{
    for (uint32_t i = s->first; i < s->first + s->length; i++)
        if (h->background[h->text->tokens.at[i].word].is_function_word)
            return true;
    return false;
}

static void move_chosen(block_set *b, bool joins, double *fits)
{
    const hsmm *h = b->h;
    const stretch *s = b->chosen.at;
    state_id target = fittest_state(b, joins && has_function_word(h, s), fits);
    const restaurant *fillers = &h->states[target].fillers;
    bool is_list =
        fillers->distinct >= SMALLEST_CLASS && fillers->distinct < LISTED * fillers->draws;
    if (target != EDGE_STATE &&
        blocks_try(b, target, is_list ? -CLASS_LEEWAY * (double)b->chosen.count : 0))
        return;
    target = main_holder(h, s->words, s->state, s->state).state;
    if (target != EDGE_STATE)
        blocks_try(b, target, 0);
}

void move_expressions(hsmm *h)
{
    block_set b = blocks_begin(h);
    double *fits = NEW(b.memory, double, h->capacity);
    blocks_of_expressions(&b);
    for (int segments = 1; segments <= MOST_SEGMENTS; segments++) {
        if (segments > 1)
            blocks_lengthen(&b, SMALLEST_BLOCK);
        for_each (group, &b.blocks)
            if (blocks_choose(&b, group, SMALLEST_BLOCK) && (segments == 1 || is_bound(&b)))
                move_chosen(&b, segments > 1, fits);
    }
    region_close(b.memory);
}
