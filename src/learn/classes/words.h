/* Word classes: tight ones of words, and broad ones of tight ones. */
#ifndef LEARN_CLASSES_WORDS_H
#define LEARN_CLASSES_WORDS_H

#include "learn/classes/vocabulary.h"

enum { EDGE_CLASS = 0, MOST_CLASSES = 512 };

/* Classes are numbered kind by kind, so those of punctuation come first. */
typedef struct {
    uint32_t count;
    uint32_t first_of_kind[WORD_KINDS + 1];
    uint32_t *bigrams; /* [left * count + right] */
} class_set;

/* Chooses the number of classes, and sets `class_of`, by symbol id, for every word. */
class_set classes_learn(region *memory, const vocabulary *words, class_id *class_of);

/* If most of the text's words have NO_CLASS, as in another language, they would spoil the classes
 * that they joined: this gives them new ones, and returns true. */
bool classes_add_foreign(region *memory, class_set *classes, const vocabulary *words,
                         class_id *class_of);

/* Finds the best class for each word that has NO_CLASS in `class_of`. */
void classes_place(region *memory, const class_set *classes, const vocabulary *words,
                   class_id *class_of);

/* By tight class, its broad one. Punctuation keeps its classes and numbers. */
class_id *classes_broaden(region *memory, const class_set *tight);
class_set classes_joined(region *memory, const class_set *tight, const class_id *broad_of);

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
