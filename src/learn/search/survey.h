/* One reading of a grammar's bodies, which finds the moves worth a forecast. */
#ifndef LEARN_SEARCH_SURVEY_H
#define LEARN_SEARCH_SURVEY_H

#include "learn/search/searcher.h"

/* The symbols of a rule's body from `start` up to `end`. */
typedef struct {
    const symbol_id *body;
    rule_id rule;
    uint32_t start, end, length; /* `length` is the whole body's */
    uint32_t key;                /* what to group by: a symbol, or `edge` */
} stretch;

typedef VEC(stretch) stretch_list;

typedef struct {
    region *memory;
    const grammar *grammar;
    uint32_t edge;       /* the key for a body's end */
    double *symbol_bits; /* by key: the cost of one more mention */
    size_t quota;        /* the moves kept of each family */
    uint64_t work;
    move_list moves; /* with rough gains */

    uint32_t *tallies; /* by key; zero between uses */
    id_list keys;
    stretch_list spare;
    VEC(phrase) phrases; /* scratch */
} survey;

/* Brings stretches with equal keys together, in a repeatable order. */
void survey_group(survey *s, stretch *items, size_t count);
/* Keeps the `quota` best of the moves from `first` on. */
void survey_trim(survey *s, size_t first, size_t quota);
/* Adds a folding move, as move_folding makes it. */
void survey_offer(survey *s, move_kind kind, symbol_id type, const phrase *phrases, size_t count,
                  double rough_gain);
void survey_offer_merge(survey *s, symbol_id type, symbol_id other, double rough_gain);

/* repeats.c: moves from phrases that occur more than once. */
void survey_repeats(survey *s);
/* contexts.c: moves from phrases that fill the same context. */
void survey_contexts(survey *s);

static inline size_t group_size(const stretch *items, size_t count)
{
    size_t size = 1;
    while (size < count && items[size].key == items[0].key)
        size++;
    return size;
}

static inline phrase phrase_of(const stretch *item)
{
    return (phrase){item->body + item->start, item->end - item->start};
}

static inline double phrase_bits(const survey *s, phrase text)
{
    double bits = 0;
    for (uint32_t i = 0; i < text.length; i++)
        bits += s->symbol_bits[text.symbols[i]];
    return bits;
}

#endif
