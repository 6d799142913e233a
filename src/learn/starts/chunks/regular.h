/* A pair of neighbours is regular if it recurs, and not far less often than chance would have it.
 * Only regular pairs get general rules: a rule for any pair ever seen would let in nonsense. */
#ifndef LEARN_STARTS_CHUNKS_REGULAR_H
#define LEARN_STARTS_CHUNKS_REGULAR_H

#include "learn/starts/chunks/classes.h"

bool pair_is_regular(double count, double by_chance);
/* [left * count + right] */
bool *regular_pairs(region *memory, const class_set *classes);

/* Shares of new sentences that would have only regular pairs. */
typedef struct {
    double real;
    double scrambled; /* with two neighbours swapped */
} passing_shares;

/* Estimated on a sample of the model's sentences, each left out of the counts. */
passing_shares sentences_passing(region *memory, const model *m, const class_id *class_of,
                                 const class_id *broad_of, const class_set *broad);

#endif
