#include "learn/starts/frames/derive.h"

#include <math.h>

#include "grammar/category.h"
#include "learn/starts/frames/phrases.h"

/* What tells a slot from wording. */
typedef struct {
    uint32_t repeated;     /* distinct fillers that it holds more than a few times */
    uint32_t lone;         /* and just once */
    uint32_t commonest;    /* that filler's uses */
    filler_id top;         /* that filler */
    uint32_t wording_uses; /* of marks and function words */
} state_summary;

static bool is_wording(const hsmm *h, filler_id words)
{
    return words < h->text->word_count && !is_content_word(h, words);
}

static state_summary *summarise(region *memory, const hsmm *h)
{
    state_summary *all = NEW(memory, state_summary, h->text->state_count);
    for (filler_id words = 0; words < h->filler_holders.count; words++)
        for_holders (link, h, h->filler_holders.at[words]) {
            state_summary *own = &all[link->state];
            own->repeated += link->count >= REPEATED;
            own->lone += link->count == 1;
            own->wording_uses += is_wording(h, words) ? link->count : 0;
            if (link->count > own->commonest) {
                own->commonest = link->count;
                own->top = words;
            }
        }
    return all;
}

/* The chance that two uses of the state have the same predecessor, times that for the successor. */
static double fixity_of_place(const hsmm *h, state_id id)
{
    double before = 0, after = 0, uses = h->states[id].successors.draws;
    for (state_id other = 0; other < h->text->state_count; other++) {
        before += pow(hsmm_steps(h, other, id) / uses, 2);
        after += pow(hsmm_steps(h, id, other) / uses, 2);
    }
    return before * after;
}

static bool varies(const hsmm *h, state_id id, const state_summary *own)
{
    const restaurant *fillers = &h->states[id].fillers;
    if (own->commonest > ONE_FILLER_SHARE * fillers->draws ||
        own->wording_uses > FUNCTION_SHARE * fillers->draws)
        return false;
    if (hsmm_steps(h, EDGE_STATE, id) > OPENING_SHARE * fillers->draws &&
        fillers->distinct < DIVERSE * fillers->draws)
        return false;
    if (own->lone >= FREE_SHARE * fillers->draws && fixity_of_place(h, id) < LEAST_FIXITY)
        return false;
    return own->repeated > 1 || fillers->distinct >= SMALLEST_CLASS;
}

/* A fixed word is a slot all the same if it is a value of a large one, as the 6 of "out of 6". */
static bool is_constant_value(const hsmm *h, const state_summary *all, state_id id)
{
    if (is_wording(h, all[id].top) || hsmm_steps(h, EDGE_STATE, id) ||
        all[id].commonest < SMALLEST_CONSTANT)
        return false;
    for_holders (link, h, first_filler_holder(h, all[id].top))
        if (link->count >= CONSTANT_SHARE * h->states[link->state].fillers.draws &&
            link->count >= REPEATED && all[link->state].repeated >= SMALLEST_OPEN_SLOT &&
            varies(h, link->state, &all[link->state]))
            return true;
    return false;
}

static type_traits traits_of(const hsmm *h, state_id id, const state_summary *own)
{
    const restaurant *fillers = &h->states[id].fillers;
    uint32_t role = own->lone >= FREE_SHARE * fillers->draws ? FIRST_UNNAMED_CATEGORY : NO_CATEGORY;
    if (role || h->states[id].named || fillers->distinct >= SMALLEST_OPEN_SLOT)
        return (type_traits){.open = OPEN_TO_UNSEEN, .order = 1, .category = role};
    return (type_traits){0};
}

static symbol_id new_type(grammar *g, type_traits traits)
{
    symbol_id type = grammar_new_type(g);
    grammar_set_traits(g, type, traits);
    return type;
}

static void pad(region *memory, id_list *types, size_t count)
{
    while (types->count < count)
        vec_push(memory, types, ID_NONE);
}

static void make_types(hsmm *h, frame_types *types, grammar *g)
{
    pad(h->memory, &types->of_kind, h->text->kind_count);
    pad(h->memory, &types->of_state, h->text->state_count);
    for_each (type, &types->of_kind)
        if (*type == ID_NONE)
            *type = new_type(g, (type_traits){.kind = true, .order = 2});
    types->of_state.at[h->stray] = WORDING;
    const state_summary *all = summarise(h->memory, h);
    for (state_id id = EDGE_STATE + 1; id < h->text->state_count; id++) {
        if (types->of_state.at[id] != ID_NONE || !h->states[id].fillers.draws)
            continue;
        bool slot = h->states[id].named || varies(h, id, &all[id]) || is_constant_value(h, all, id);
        types->of_state.at[id] = slot ? new_type(g, traits_of(h, id, &all[id])) : WORDING;
    }
}

/* By word: whether a third of its uses are outside open types. */
static bool *find_frame_words(const hsmm *h, const frame_types *types, const grammar *g)
{
    int64_t *balance = NEW(h->memory, int64_t, h->text->word_count);
    for_each (token, &h->text->tokens) {
        symbol_id type = types->of_state.at[token->state];
        balance[token->word] += type < WORDING && is_open(g, type) ? -1 : 2;
    }
    bool *found = NEW(h->memory, bool, h->text->word_count);
    for (symbol_id word = 0; word < h->text->word_count; word++)
        found[word] = balance[word] > 0;
    return found;
}

/* A stray in a closed class, or a few of the frames' own words in an open one, are more likely a
 * mistake than a member. */
static symbol_id type_of(const hsmm *h, const frame_types *types, const grammar *g,
                         const bool *frame_words, const labelled_token *token)
{
    symbol_id type = types->of_state.at[token->state];
    if (type == WORDING || h->states[token->state].named || token->fixed)
        return type;
    uint32_t uses = hsmm_uses(h, token->state, token->filler);
    if (!is_open(g, type))
        return uses > 1 ? type : WORDING;
    if (!g->symbols.at[type].traits.category && uses >= REPEATED)
        return type;
    for (uint32_t i = 0; i < token->length; i++)
        if (!frame_words[token[i].word])
            return type;
    return token->length > LONGEST_STRAY ? type : WORDING;
}

void derive_frames(hsmm *h, frame_types *types, model *m)
{
    grammar *g = m->grammar;
    make_types(h, types, g);
    const bool *frame_words = find_frame_words(h, types, g);
    framing *frames = framing_new(h->memory, h->text, g);
    for_each (u, &h->text->utterances) {
        if (u->stored)
            continue;
        for_segments (token, h->text, u) {
            symbol_id slot = type_of(h, types, g, frame_words, token);
            uint32_t first = (uint32_t)(token - h->text->tokens.at);
            const symbol_id *words = m->sentences.at[u->sentence].words + (first - u->first);
            if (slot != WORDING)
                framing_join(frames, first, token->length,
                             grammar_rule(g, slot, words, token->length));
        }
    }
    framing_join_phrases(frames);
    for_each (u, &h->text->utterances)
        if (!u->stored)
            model_derive(m, u->sentence, framing_derivation(frames, u, types->of_kind.at[u->kind]));
}
