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
    uint32_t origin; /* its id in the store */
    const symbol_id *words;
    uint32_t length;
    derivation tree;      /* or the derivations of its pieces, one after another */
    int64_t count[SIDES]; /* times that it was drawn */
} specimen;

typedef VEC(specimen) specimen_list;

typedef struct {
    rule_id rule;
    proportions sentences; /* those that use the rule, out of all */
    double log_p;          /* corrected for the number of tests */
    uint32_t example;      /* a specimen from the side with the higher rate */
    bool echo;             /* a stronger shift concerns much the same sentences */
} shift;

typedef struct {
    int64_t sampled[SIDES];
    size_t tests;
    VEC(shift) shifts; /* strongest first */
} drift;

drift drift_between(region *memory, const grammar *g, const specimen_list *samples);

#endif
