/* The spelling of tokens: a smoothed Markov model over characters. It gives every token a
 * probability, and those sum to at most 1. Several types can share one model: each has counts of
 * its own, and backs off to those of all. */
#ifndef GRAMMAR_SPELLING_H
#define GRAMMAR_SPELLING_H

#include "base/random.h"
#include "base/vec.h"

typedef struct spelling spelling;

/* In place of a type: the counts of all types. */
#define ANY_TYPE ID_NONE

spelling *spelling_new(region *memory);
/* Counts one member. `type` is any number of the caller's, or ANY_TYPE. */
void spelling_add(spelling *s, uint32_t type, const char *token);
/* Threads may share a model while nothing is added. */
double spelling_bits(const spelling *s, uint32_t type, const char *token);
/* Appends a token, with no closing zero. Without `smoothed` it takes only steps that the type has
 * been seen to take. The model, or then the type, must have a member. */
void spelling_draw(const spelling *s, uint32_t type, bool smoothed, random_source *random,
                   region *memory, text_buffer *token);

#endif
