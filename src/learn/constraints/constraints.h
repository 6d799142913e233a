/* Holds a revision to the user's corrections, whichever start derived it.
 *
 * The starts know nothing of corrections. Their derivations are mended afterwards, as brackets. */
#ifndef LEARN_CONSTRAINTS_CONSTRAINTS_H
#define LEARN_CONSTRAINTS_CONSTRAINTS_H

#include "learn/revision.h"

/* Makes every correction hold, in the sentences whose derivations are new; in all, if a correction
 * is pending. Members that are used like those of a pending `put` or `split` follow them. */
void constraints_enforce(region *scratch, revision *next);

/* Learning may rename and regroup anything. Call the first before it, and the second after: that
 * gives back the written rules and the spans of the types that the user has corrected. With
 * `afresh`, sentences that the written rules derive get those derivations. */
typedef struct {
    VEC(double) priors;      /* by rule */
    VEC(type_traits) traits; /* by symbol */
} written_part;

written_part constraints_note(region *scratch, const revision *next);
void constraints_restore(region *scratch, revision *next, const written_part *noted, bool afresh);

/* The indexes of the corrections that a whole model's rules or derivations break. */
id_list constraints_broken(region *memory, model *m, const constraints *taught);

/* Whether the sentence of a `reject` is in the corpus, which keeps it in the language. */
bool reject_is_overruled(const model *m, const correction *reject);

#endif
