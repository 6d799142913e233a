/* The counts of a hidden semi-Markov model, and their marginal likelihood.
 *
 * A state draws the next state, and a filler. Each draw is a Chinese restaurant process whose
 * strength is fitted to its counts, so one family covers fixed words, small classes and titles. A
 * new filler is spelled: a length, then a word for each place from the state's own earlier ones,
 * else a shape and a word of that shape from a background that all states share. */
#ifndef LEARN_STARTS_FRAMES_HSMM_H
#define LEARN_STARTS_FRAMES_HSMM_H

#include "learn/starts/frames/background.h"
#include "learn/starts/frames/tuning.h"

#define ANY_KIND ID_NONE
#define NO_KIND (ID_NONE - 1)

typedef struct {
    uint32_t draws, distinct;
} restaurant;

typedef struct {
    restaurant successors, fillers;
    restaurant words[PLACE_ONLY]; /* in its distinct fillers of several words */
    uint32_t predecessors;        /* distinct ones */
    uint32_t lengths[LONGEST_FILLER], shapes[PLACES][WORD_SHAPES], shape_totals[PLACES];
    uint32_t rarity[PLACES][2]; /* words that are rare, and common */
    uint32_t kind;              /* the one whose utterances use it; ANY_KIND if several do */
    uint32_t unlisted_members;  /* stored fillers that were not loaded */
    state_id split_from;
    bool kept;  /* it has an identity outside: it may take others in, but is never merged away */
    bool named; /* a user's slot: only the Viterbi pass changes its segments */
} hsmm_state;

/* A link in the list of the states that hold one filler, or one word in one place. */
typedef struct {
    state_id state;
    uint32_t count;
    uint32_t next; /* 0 ends the list */
} holder;

typedef struct {
    region *memory;
    labelling *text;
    uint32_t capacity, first_spare; /* of states */
    hsmm_state *states;
    state_id stray;  /* holds the words of utterances that no other state can draw */
    uint32_t *steps; /* [from * capacity + to] */
    uint32_t distinct_steps;
    id_list filler_holders; /* by filler: the first link */
    uint32_t *word_holders; /* [word * PLACES + place] */
    VEC(holder) holders;
    uint32_t spare_holder;
    background_word *background;
    double shape_chance[WORD_SHAPES], length_chance[LONGEST_FILLER];
    VEC(double) log_gammas;
} hsmm;

/* Counts the labelled utterances. */
hsmm *hsmm_new(region *memory, labelling *text);
/* Fits the background to the fillers that are now held. */
void hsmm_fit_background(hsmm *h);
/* A state with no counts, of the same kind as another; EDGE_STATE if there is no room for one. */
state_id hsmm_spare_state(hsmm *h, state_id like);

/* The log likelihood is the sum of what these two have returned, of hsmm_state_score for each state
 * and of hsmm_shared_score. `change` may be negative. */
double hsmm_count_step(hsmm *h, state_id from, state_id to, int32_t change);
double hsmm_count_filler(hsmm *h, state_id id, filler_id words, int32_t change);
double hsmm_state_score(hsmm *h, state_id id);
double hsmm_shared_score(const hsmm *h);

void hsmm_count_utterance(hsmm *h, const utterance *u, int32_t change);

/* The strength under which these counts are about the likeliest. */
double restaurant_strength(restaurant counts);
/* The part of their log likelihood that does not depend on each dish's count. */
double restaurant_score(restaurant counts);
/* Of a whole number; 0 for 0, so that an absent dish adds nothing. */
double hsmm_log_gamma(hsmm *h, uint32_t count);

static inline uint32_t hsmm_steps(const hsmm *h, state_id from, state_id to)
{
    return h->steps[(size_t)from * h->capacity + to];
}

static inline bool serves_kind(const hsmm *h, state_id state, uint32_t kind)
{
    return h->states[state].kind == kind || h->states[state].kind == ANY_KIND;
}

static inline bool is_content_word(const hsmm *h, symbol_id word)
{
    return !h->background[word].is_function_word && !h->background[word].is_mark;
}

/* Call it before counting a step into the state. */
static inline void hsmm_serve_kind(hsmm *h, state_id id, uint32_t kind)
{
    hsmm_state *state = &h->states[id];
    state->kind = !state->predecessors || state->kind == kind ? kind : ANY_KIND;
}

static inline uint32_t first_filler_holder(const hsmm *h, filler_id words)
{
    return words < h->filler_holders.count ? h->filler_holders.at[words] : 0;
}

#define for_holders(link, h, first)                                                                \
    for (const holder *(link) = (h)->holders.at + (first); (link) != (h)->holders.at;              \
         (link) = (h)->holders.at + (link)->next)

static inline uint32_t hsmm_uses(const hsmm *h, state_id state, filler_id words)
{
    for_holders (link, h, first_filler_holder(h, words))
        if (link->state == state)
            return link->count;
    return 0;
}

#endif
