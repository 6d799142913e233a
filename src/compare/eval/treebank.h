/* Sentences with gold tags and brackets. */
#ifndef COMPARE_EVAL_TREEBANK_H
#define COMPARE_EVAL_TREEBANK_H

#include "base/interner.h"

typedef struct {
    uint32_t word, tag; /* ids among the treebank's */
} leaf;

/* The leaves from `start` up to `end`. */
typedef struct {
    uint32_t start, end;
} bracket;

typedef VEC(bracket) bracket_list;

typedef struct {
    VEC(leaf) leaves;
    bracket_list brackets;
} gold_sentence;

typedef struct {
    interner *words, *tags;
    VEC(gold_sentence) sentences; /* none is empty */
} treebank;

/* Bracketed trees, each on one line or several. `path` names the text in errors. */
treebank treebank_of_trees(region *memory, const char *text, const char *path);
/* Lines of word/TAG, or bracketed trees. */
treebank treebank_of_tags(region *memory, const char *text, const char *path);

#endif
