/* The adaptive description length. It is a sum of terms that each depend on one symbol's counts,
 * one rule's frequency or the totals, so a change to a grammar changes only the terms it touches.
 * docs/learning.md gives them. */
#ifndef GRAMMAR_SCORE_H
#define GRAMMAR_SCORE_H

#include "grammar/grammar.h"

/* The whole grammar's length, also when `g` is a working set: the stored length plus the change in
 * each loaded term. */
description_length score_adaptive(const grammar *g);

/* The same for a whole grammar, but a type that has a spelling of its own spells its bodies by
 * that, backing off to the one that all types share. */
description_length score_with_spellings(region *memory, const grammar *g);

/* The terms. Data: choice_bits for each type, less repeat_saving of each rule's frequency.
 * Grammar: bodies_bits, less repeat_saving of each symbol's mentions. */
double choice_bits(int64_t uses, int64_t rules);
double bodies_bits(grammar_totals totals);
double repeat_saving(int64_t count);

static inline double total_bits(description_length length)
{
    return length.grammar + length.data;
}

#endif
