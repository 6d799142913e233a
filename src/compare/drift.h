/* The rules whose rate differs between two samples of sentences by more than chance.
 * docs/compare.md states the test. */
#ifndef COMPARE_DRIFT_H
#define COMPARE_DRIFT_H

#include "compare/statistics.h"
#include "grammar/grammar.h"

/* The chance of reporting anything when both samples come from one source. */
#define DRIFT_LEVEL 0.01

/* A distinct sentence of the samples. All are derived under one grammar. */
typedef struct {
    uint32_t id, length;
    derivation tree;
    int64_t count[SIDES]; /* times that it was drawn */
} specimen;

typedef VEC(specimen) specimen_list;

typedef struct {
    rule_id rule;
    proportions sentences;   /* those that use the rule, out of all */
    double log_p;            /* corrected for the number of tests */
    const specimen *example; /* from the side with the higher rate */
    bool echo;               /* a stronger shift concerns much the same sentences */
} shift;

typedef struct {
    int64_t sampled[SIDES];
    size_t tests;
    VEC(shift) shifts; /* strongest first */
} drift;

drift drift_between(region *memory, const grammar *g, const specimen_list *samples);

#endif
