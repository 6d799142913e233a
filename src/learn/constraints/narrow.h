/* Narrows the rules that let in what the user has rejected or removed. */
#ifndef LEARN_CONSTRAINTS_NARROW_H
#define LEARN_CONSTRAINTS_NARROW_H

#include "learn/revision.h"

/* Splits types until the rules derive no barred words, as far as the corpus shows how. The parser
 * keeps out the rest by name. Unless `insist`, a large corpus is not loaded for this. */
void narrow_language(region *scratch, revision *next, bool insist);

/* Takes away the rule's prior, if it has one. */
void release_rule(revision *next, rule_id id, const correction *cause);

#endif
