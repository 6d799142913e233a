/* Sentences cut into segments, each of which is a filler drawn by one state.
 *
 *     words    | add   blue  train  to   my   road  trip | play ...
 *     state    0  4     9     9     5    6    12    12   0  21
 *     length   1  1     2     0     1    1    2     0    1  1
 *
 * The tokens of all sentences lie in one array, with an edge before and after each. */
#ifndef LEARN_STARTS_FRAMES_LABELLING_H
#define LEARN_STARTS_FRAMES_LABELLING_H

#include "base/table.h"
#include "grammar/model.h"

typedef uint32_t state_id;
/* A node in a trie of words. A filler of one word has the word's id. */
typedef uint32_t filler_id;

enum { EDGE_STATE = 0 };

typedef struct {
    symbol_id word;
    state_id state;
    uint32_t length;  /* of the segment that starts here; 0 inside one */
    filler_id filler; /* of that segment */
    bool fixed;       /* no move may change it */
} labelled_token;

typedef struct {
    uint32_t first, end; /* among the tokens */
    sentence_id sentence;
    uint32_t kind;
    bool stored; /* its sentence has this derivation already */
} utterance;

typedef struct {
    filler_id prefix; /* ID_NONE for one word */
    symbol_id word;
    uint32_t length;
} filler;

typedef struct {
    region *memory;
    const grammar *vocabulary;
    uint32_t word_count; /* every word's id is below it */
    uint32_t state_count, kind_count;
    VEC(labelled_token) tokens;
    VEC(utterance) utterances;
    VEC(filler) fillers;
    table *longer; /* (filler, word) -> filler */
} labelling;

/* The grammar must already have every word that the labelling is to hold. */
labelling *labelling_new(region *memory, const grammar *vocabulary);
/* Adds a sentence with no segments yet. The result is valid until the next. */
utterance *labelling_add(labelling *l, const model *m, sentence_id id);
void labelling_set(labelling *l, uint32_t first, uint32_t length, state_id state);

/* Finds or adds the filler of one more word. `prefix` may be ID_NONE. */
filler_id filler_extend(labelling *l, filler_id prefix, symbol_id word);
filler_id filler_of(labelling *l, uint32_t first, uint32_t length);

/* 0 if it was never added. */
static inline filler_id filler_longer(const labelling *l, filler_id prefix, symbol_id word)
{
    return (filler_id)table_get(l->longer, pair_key(prefix, word), 0);
}

/* State ids are small. */
static inline uint64_t triple_key(state_id first, state_id second, state_id third)
{
    return (uint64_t)first << 42 | (uint64_t)second << 21 | third;
}

static inline bool is_labelled(const labelling *l, const utterance *u)
{
    return l->tokens.at[u->first].length > 0;
}

/* `token` points at the first token of each segment of a labelled utterance. */
#define for_segments(token, l, u)                                                                  \
    for (labelled_token * (token) = (l)->tokens.at + (u)->first;                                   \
         (token) < (l)->tokens.at + (u)->end; (token) += (token)->length)

#define for_tokens(token, l, u)                                                                    \
    for (labelled_token * (token) = (l)->tokens.at + (u)->first;                                   \
         (token) < (l)->tokens.at + (u)->end; (token)++)

#endif
