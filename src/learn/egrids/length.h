/* The model length, from the few totals on which it depends. */
#ifndef LEARN_EGRIDS_LENGTH_H
#define LEARN_EGRIDS_LENGTH_H

#include "grammar/grammar.h"

typedef struct {
    int64_t types;      /* A_UNT: those with rules, S aside */
    int64_t slots;      /* heads, types in bodies and STOPs: each costs log(A_UNT + 1) */
    int64_t words;      /* A_UT */
    int64_t word_slots; /* words in bodies: each costs log(A_UT) */
    double data_bits;   /* DDL */
} census;

census census_of(const grammar *g);
/* GDL + DDL. */
double census_bits(census size);

/* What one rule adds to `slots`. */
int64_t rule_slots(symbol_id head, uint32_t length, uint32_t arity);
/* The cost of choices among equally likely options, as when a type is used: a term of DDL. */
double uniform_bits(int64_t choices, int64_t options);

#endif
