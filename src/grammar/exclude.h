/* Narrows what the spellings add to a language, so that it lacks the grammar's exclusions. */
#ifndef GRAMMAR_EXCLUDE_H
#define GRAMMAR_EXCLUDE_H

#include "grammar/grammar.h"

/* For an expanded grammar that has the rules of the excluded words. Takes out the least attested
 * step of each way to derive them, and with it every other new body that takes that step. */
void language_exclude(grammar *g);

#endif
