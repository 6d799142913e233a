/* Finds which part of speech each word class plays, by fitting the sketches of word_order.h to the
 * text as one would break a substitution cipher: the model's steps stay, and EM finds what each
 * part emits. */
#ifndef LEARN_STARTS_CHUNKS_PARTS_H
#define LEARN_STARTS_CHUNKS_PARTS_H

#include "learn/classes/words.h"
#include "learn/starts/chunks/word_order.h"

typedef struct {
    uint32_t order;   /* an index into WORD_ORDER */
    bool from_right;  /* the direction in which it is read */
    uint8_t *part_of; /* a category for each class */
} syntax;

typedef struct {
    const model *model;
    const id_list *sentences;
    const class_set *classes;
    const class_id *class_of; /* by word */
} tagging_task;

syntax parts_learn(region *memory, const tagging_task *task);

#endif
