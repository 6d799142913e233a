/* What word classes are learned from: each word's neighbours and its spelling. */
#ifndef LEARN_STARTS_CHUNKS_VOCABULARY_H
#define LEARN_STARTS_CHUNKS_VOCABULARY_H

#include "grammar/model.h"

/* Both ends of a sentence count as this word. No word has the start symbol's id. */
enum { EDGE_WORD = START_SYMBOL };
enum { BEFORE, AFTER, SIDES };
enum { SPELLING_TRAITS = 4, TRAIT_VALUES = 1024 };

typedef struct {
    uint32_t *first;  /* by word, and one more: where its run in `words` starts */
    symbol_id *words; /* one for each occurrence */
} neighbour_index;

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

typedef struct {
    uint8_t kind;
    uint16_t traits[SPELLING_TRAITS]; /* hashes of its shape and its endings */
} word_spelling;

/* Arrays are indexed by symbol id. Each distinct sentence counts once, since a repeat says nothing
 * new about which words go together. */
typedef struct {
    id_list by_frequency; /* the words that occur, commonest first */
    word_spelling *spellings;
    neighbour_index neighbours[SIDES];
    int64_t tokens;
} vocabulary;

vocabulary vocabulary_of(region *memory, const model *m, const id_list *sentences);

static inline uint32_t occurrences_of(const vocabulary *words, symbol_id word)
{
    return words->neighbours[AFTER].first[word + 1] - words->neighbours[AFTER].first[word];
}

#endif
