/* Word classes: tight ones by exchange clustering, and broad ones by joining those. */
#ifndef LEARN_STARTS_CHUNKS_CLASSES_H
#define LEARN_STARTS_CHUNKS_CLASSES_H

#include "learn/starts/chunks/vocabulary.h"

typedef uint16_t class_id;

enum { EDGE_CLASS = 0, NO_CLASS = UINT16_MAX, MOST_CLASSES = 1024 };

/* Classes are numbered kind by kind, so those of punctuation come first. */
typedef struct {
    uint32_t count;
    uint32_t first_of_kind[WORD_KINDS + 1];
    uint32_t *bigrams; /* [left * count + right] */
} class_set;

/* Chooses the number of classes, and sets `class_of`, by symbol id, for every word. */
class_set classes_learn(region *memory, const vocabulary *words, class_id *class_of);

/* Finds the best class for each word that has NO_CLASS in `class_of`. */
void classes_place(region *memory, const class_set *classes, const vocabulary *words,
                   class_id *class_of);

static inline uint32_t class_bigram(const class_set *classes, uint32_t left, uint32_t right)
{
    return classes->bigrams[left * classes->count + right];
}

static inline word_kind class_kind(const class_set *classes, uint32_t cluster)
{
    word_kind kind = KIND_WORD;
    while (cluster < classes->first_of_kind[kind])
        kind--;
    return kind;
}

#endif
