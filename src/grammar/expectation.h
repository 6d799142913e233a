/* Where a sentence goes wrong. The parser works from the bottom up, and so cannot tell; this reads
 * from the left, by Earley's method, for as long as some sentence of the language begins so. */
#ifndef GRAMMAR_EXPECTATION_H
#define GRAMMAR_EXPECTATION_H

#include "grammar/grammar.h"

typedef struct recogniser recogniser;

typedef struct {
    uint32_t position; /* of the first token that cannot follow; the length, if more must */
    id_list symbols;   /* the words, and the open types, that could stand there */
    bool could_end;
} expectation;

/* For a whole grammar whose open types take any token that fits their patterns. */
recogniser *recogniser_new(region *memory, const grammar *g);
/* False if the sentence is in the language, or too ambiguous to follow. */
bool find_expectation(const recogniser *r, const char *const *tokens, uint32_t length,
                      region *memory, expectation *found);

#endif
