/* The rules and words in which two versions differ. Ids are stored ids. */
#ifndef STORE_DIFFERENCE_H
#define STORE_DIFFERENCE_H

#include "store/excerpt.h"

typedef struct {
    uint32_t rule, head;
    stored_weight before, after;
} rule_change;

/* A word that only one of the two grammars has. */
typedef struct {
    const char *text;
    int64_t uses;
    uint32_t rule, head; /* its commonest rule there */
} word_change;

typedef VEC(rule_change) rule_changes;
typedef VEC(word_change) word_changes;

typedef struct {
    rule_changes added, removed, reweighed;
    word_changes new_words, gone_words;
} difference;

/* Unless `type` is ID_NONE, lists only the rules that hold it and the words that it heads. */
difference difference_between(region *memory, excerpt *before, excerpt *after, uint32_t type);

#endif
