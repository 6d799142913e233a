/* A beam search from left to right. Chances are scaled at each word so that the best is 1. */
#include "learn/starts/frames/viterbi.h"

#include <math.h>

/* A segment that ends at some word, with the best path to it. */
typedef struct {
    double chance;
    state_id state;
    uint32_t length;
    bool has_rare_word; /* of a new filler */
    uint32_t previous;  /* its place in the beam where it starts */
} ending;

/* An ending's chance, shared out among the steps from its state. */
typedef struct {
    const uint32_t *steps;
    double per_step, per_predecessor;
} way_on;

typedef struct {
    ending at[BEAM_WIDTH];
    uint32_t count;
    way_on onward[BEAM_WIDTH];
} beam;

/* The words from `start` on, as the beginning of a held filler. */
typedef struct {
    filler_id words;
    uint32_t start;
    double scale; /* what chances have been multiplied by since */
} held_prefix;

typedef struct {
    double successors, fillers, words[PLACE_ONLY];
    double novelty; /* the chance of a new filler */
} strengths;

typedef struct {
    region *memory;
    hsmm *h;
    strengths *fitted;    /* by state */
    id_list *open_states; /* by kind: those that may spell a new filler */
    VEC(beam) beams;      /* by words read */
    VEC(ending) spelled;  /* new fillers under way */
    VEC(held_prefix) prefixes;
    VEC(ending) candidates;
    double wording_odds;   /* from WORDING_COST */
    double best;           /* of their chances */
    uint32_t *word_counts; /* [state * PLACES + place], for the word being read */
} decoder;

static restaurant all_fillers(const hsmm_state *state)
{
    return (restaurant){state->fillers.draws + state->unlisted_members,
                        state->fillers.distinct + state->unlisted_members};
}

/* The best way into a state from the first `width` endings of a beam, once that is weighed. */
static ending enter(const decoder *d, const beam *before, uint32_t width, state_id state)
{
    const hsmm *h = d->h;
    ending best = {.state = state};
    double base = h->states[state].predecessors;
    for (uint32_t i = 0; i < width; i++) {
        const way_on *from = &before->onward[i];
        double chance = from->per_step * from->steps[state] + from->per_predecessor * base;
        if (chance > best.chance) {
            best.chance = chance;
            best.previous = i;
        }
    }
    return best;
}

static void weigh_beam(const decoder *d, beam *b)
{
    const hsmm *h = d->h;
    for (uint32_t i = 0; i < b->count; i++) {
        state_id from = b->at[i].state;
        double strength = d->fitted[from].successors;
        double per_step = b->at[i].chance / (h->states[from].successors.draws + strength);
        b->onward[i] = (way_on){&h->steps[(size_t)from * h->capacity], per_step,
                                per_step * strength / (h->distinct_steps + 1.0)};
    }
}

static double word_chance(const decoder *d, state_id id, symbol_id word, word_place place)
{
    const hsmm_state *state = &d->h->states[id];
    const background_word *shared = &d->h->background[word];
    const uint32_t *rarity = state->rarity[place];
    bool common = shared->shape == SHAPE_COMMON;
    double share =
        (rarity[common] + SPELLING_PRIOR / 2.0) / (rarity[0] + rarity[1] + SPELLING_PRIOR);
    if (common)
        return share * shared->chance[place];
    double fresh =
        shared->chance[place] *
        (state->shapes[place][shared->shape] + SPELLING_PRIOR * d->h->shape_chance[shared->shape]) /
        (state->shape_totals[place] + SPELLING_PRIOR);
    if (place == PLACE_ONLY)
        return share * fresh;
    double strength = d->fitted[id].words[place];
    return share * (d->word_counts[id * PLACES + place] + strength * fresh) /
           (state->words[place].draws + strength);
}

static double length_chance(const hsmm *h, state_id id, uint32_t length)
{
    const hsmm_state *state = &h->states[id];
    return (state->lengths[length - 1] + SPELLING_PRIOR * h->length_chance[length - 1]) /
           (state->fillers.distinct + SPELLING_PRIOR);
}

static void show_word_counts(decoder *d, symbol_id word, bool shown)
{
    for (word_place place = 0; place < PLACE_ONLY; place++)
        for_holders (link, d->h, d->h->word_holders[word * PLACES + place])
            d->word_counts[link->state * PLACES + place] = shown ? link->count : 0;
}

static void propose(decoder *d, ending candidate)
{
    d->best = MAX(d->best, candidate.chance);
    if (candidate.chance > d->best * BEAM_FLOOR)
        vec_push(d->memory, &d->candidates, candidate);
}

static void read_as_held(decoder *d, uint32_t position, symbol_id word, uint32_t kind)
{
    size_t kept = 0;
    for_each (prefix, &d->prefixes) {
        prefix->words = filler_longer(d->h->text, prefix->words, word);
        if (prefix->words)
            d->prefixes.at[kept++] = *prefix;
    }
    d->prefixes.count = kept;
    vec_push(d->memory, &d->prefixes, (held_prefix){word, position, 1});
    for_each (prefix, &d->prefixes)
        for_holders (link, d->h, first_filler_holder(d->h, prefix->words)) {
            if (!serves_kind(d->h, link->state, kind))
                continue;
            const beam *before = &d->beams.at[prefix->start];
            ending held = enter(d, before, before->count, link->state);
            held.chance *=
                link->count * prefix->scale /
                (all_fillers(&d->h->states[link->state]).draws + d->fitted[link->state].fillers);
            held.length = position + 1 - prefix->start;
            propose(d, held);
        }
}

static void read_as_new(decoder *d, uint32_t position, symbol_id word, const id_list *open)
{
    const beam *before = &d->beams.at[position];
    double least = d->candidates.count ? BEAM_FLOOR * d->best : 0;
    for_each (state, open) {
        ending begun = enter(d, before, MIN(before->count, NEW_FILLER_BEAM), *state);
        begun.chance *= d->fitted[*state].novelty;
        if (begun.chance > least)
            vec_push(d->memory, &d->spelled, begun);
    }
    show_word_counts(d, word, true);
    for_each (way, &d->spelled) {
        bool first = !way->length++;
        way->has_rare_word |= d->h->background[word].shape != SHAPE_COMMON;
        ending ended = *way;
        ended.chance *= way->has_rare_word ? 1 : d->wording_odds;
        ended.chance *= length_chance(d->h, way->state, way->length) *
                        word_chance(d, way->state, word, first ? PLACE_ONLY : PLACE_LAST);
        propose(d, ended);
        way->chance *= word_chance(d, way->state, word, first ? PLACE_FIRST : PLACE_MIDDLE);
    }
    show_word_counts(d, word, false);
}

/* The beam is kept in order, best first, with one ending for a state. */
static void offer(beam *best, const ending *candidate)
{
    uint32_t hole = 0;
    while (hole < best->count && best->at[hole].state != candidate->state)
        hole++;
    if (hole == best->count && hole < BEAM_WIDTH)
        best->at[best->count++].chance = 0;
    hole = MIN(hole, BEAM_WIDTH - 1);
    if (best->at[hole].chance >= candidate->chance)
        return;
    for (; hole && best->at[hole - 1].chance < candidate->chance; hole--)
        best->at[hole] = best->at[hole - 1];
    best->at[hole] = *candidate;
}

/* False if nothing can end here. */
static bool prune(decoder *d, beam *after)
{
    if (d->best <= 0)
        return false;
    double scale = 1 / d->best;
    after->count = 0;
    for_each (candidate, &d->candidates)
        if ((candidate->chance *= scale) > BEAM_FLOOR)
            offer(after, candidate);
    weigh_beam(d, after);
    size_t kept = 0;
    for_each (way, &d->spelled)
        if ((way->chance *= scale) > BEAM_FLOOR && way->length < LONGEST_FILLER)
            d->spelled.at[kept++] = *way;
    d->spelled.count = kept;
    for_each (prefix, &d->prefixes)
        prefix->scale *= scale;
    return true;
}

static void decode(decoder *d, const utterance *u)
{
    labelling *text = d->h->text;
    uint32_t length = u->end - u->first;
    vec_reserve(d->memory, &d->beams, length + 1);
    d->beams.at[0] = (beam){.at = {{.chance = 1, .state = EDGE_STATE}}, .count = 1};
    weigh_beam(d, d->beams.at);
    d->spelled.count = d->prefixes.count = 0;
    for (uint32_t position = 0; position < length; position++) {
        symbol_id word = text->tokens.at[u->first + position].word;
        d->candidates.count = 0;
        d->best = 0;
        read_as_held(d, position, word, u->kind);
        read_as_new(d, position, word, &d->open_states[u->kind]);
        if (!prune(d, &d->beams.at[position + 1]))
            return;
    }
    const beam *whole = &d->beams.at[length];
    for (uint32_t place = enter(d, whole, whole->count, EDGE_STATE).previous; length;) {
        const ending *last = &d->beams.at[length].at[place];
        length -= last->length;
        labelling_set(text, u->first + length, last->length, last->state);
        place = last->previous;
    }
}

static void fit_strengths(decoder *d)
{
    for (state_id id = 0; id < d->h->text->state_count; id++) {
        const hsmm_state *state = &d->h->states[id];
        d->fitted[id].successors = restaurant_strength(state->successors);
        d->fitted[id].fillers = restaurant_strength(all_fillers(state));
        d->fitted[id].novelty =
            d->fitted[id].fillers / (all_fillers(state).draws + d->fitted[id].fillers);
        for (word_place place = 0; place < PLACE_ONLY; place++)
            d->fitted[id].words[place] = restaurant_strength(state->words[place]);
    }
}

static void list_open_states(decoder *d)
{
    const hsmm *h = d->h;
    for (state_id id = EDGE_STATE + 1; id < h->text->state_count; id++)
        for (uint32_t kind = 0; kind < h->text->kind_count; kind++)
            if (h->states[id].predecessors && serves_kind(h, id, kind) &&
                d->fitted[id].novelty > (h->states[id].fillers.distinct >= SMALLEST_CLASS
                                             ? LEAST_CLASS_NOVELTY
                                             : LEAST_NOVELTY))
                vec_push(d->memory, &d->open_states[kind], id);
}

void viterbi_pass(hsmm *h)
{
    labelling *text = h->text;
    region *memory = region_child(h->memory);
    decoder d = {.memory = memory,
                 .wording_odds = exp(-WORDING_COST),
                 .h = h,
                 .fitted = NEW(memory, strengths, text->state_count),
                 .open_states = NEW(memory, id_list, text->kind_count),
                 .word_counts = NEW(memory, uint32_t, text->state_count * PLACES)};
    hsmm_fit_background(h);
    fit_strengths(&d);
    list_open_states(&d);
    for_each (u, &text->utterances) {
        if (text->tokens.at[u->first].fixed)
            continue;
        if (is_labelled(text, u))
            hsmm_count_utterance(h, u, -1);
        decode(&d, u);
        if (!is_labelled(text, u))
            for (uint32_t i = u->first; i < u->end; i++)
                labelling_set(text, i, 1, h->stray);
        hsmm_count_utterance(h, u, 1);
        region_poll(memory);
    }
    region_close(memory);
}
