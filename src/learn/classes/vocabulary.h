/* What word classes are learned from: each word's neighbours and its spelling. */
#ifndef LEARN_CLASSES_VOCABULARY_H
#define LEARN_CLASSES_VOCABULARY_H

#include "grammar/model.h"
#include "learn/classes/exchange.h"

/* Both ends of a sentence count as this word. No word has the start symbol's id. */
enum { EDGE_WORD = START_SYMBOL };

/* By Unicode's line-breaking properties. A class holds words of one kind. */
typedef enum {
    KIND_EDGE,
    KIND_BREAK,  /* , . ? and quotes */
    KIND_JOINER, /* a hyphen or a slash */
    KIND_OPENER,
    KIND_CLOSER,
    KIND_WORD,
    WORD_KINDS
} word_kind;

/* Arrays are indexed by symbol id. Each distinct sentence counts once, since a repeat says nothing
 * new about which words go together. */
typedef struct {
    id_list by_frequency; /* the words that occur, commonest first */
    uint8_t *kinds;
    item_features *features; /* hashes of its shape and its endings */
    neighbour_index neighbours[SIDES];
    int64_t tokens;
} vocabulary;

vocabulary vocabulary_of(region *memory, const model *m, const id_list *sentences);

static inline uint32_t occurrences_of(const vocabulary *words, symbol_id word)
{
    return words->neighbours[AFTER].first[word + 1] - words->neighbours[AFTER].first[word];
}

#endif
