/* What an unknown word's spelling says of its class, judging by the classes' rare words. */
#ifndef GRAMMAR_PARSER_SPELLING_H
#define GRAMMAR_PARSER_SPELLING_H

#include "grammar/parser/index.h"

/* For one thread. */
typedef struct spelling_model spelling_model;

typedef struct {
    node_id type;
    double novelty; /* the probability that a word of this class is a new one */
    double prior;   /* that a new word is of this class */
    double share;   /* that the word in question is */
} open_class;

typedef VEC(open_class) open_classes;

spelling_model *spelling_new(region *memory, const parser *p);
/* Every word class, with its share of new words spelled like `text`, which may be NULL. Valid
 * until the model's next use. */
const open_classes *spelling_classes(spelling_model *s, const char *text);
/* The cost of saying that a new word, of whatever class, is `text`. */
double spelling_bits(const spelling_model *s, const char *text);

#endif
