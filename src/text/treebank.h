/* Sentences with gold tags and brackets. */
#ifndef TEXT_TREEBANK_H
#define TEXT_TREEBANK_H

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

/* Reads bracketed trees or CoNLL-U; and without `with_brackets`, lines of word/TAG too. */
treebank treebank_read(region *memory, const char *path, bool with_brackets);

#endif
