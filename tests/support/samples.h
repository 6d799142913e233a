/* Sentences drawn from one grammar, for another to learn or to parse. */
#ifndef TESTS_SUPPORT_SAMPLES_H
#define TESTS_SUPPORT_SAMPLES_H

#include "learn/revision.h"

typedef struct {
    size_t count;
    uint32_t shortest, longest;
    uint64_t seed;
} sample_plan;

/* Adds `count` sentences, repeats among them. */
void add_sample(revision *next, const grammar *source, sample_plan plan);
/* Adds sentences until the corpus has `count` more distinct ones, each once. */
void add_distinct_sample(revision *next, const grammar *source, sample_plan plan);
/* The share of sentences drawn from `source` that `judge` derives. */
double share_derived(region *memory, const grammar *source, const grammar *judge, sample_plan plan);

/* Adds sentences of up to `longest` words from a vocabulary of `words`, skewed toward the first. */
void add_random_sentences(revision *next, uint32_t words, sample_plan plan);

#endif
