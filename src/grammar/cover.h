/* A small set of derivations that together use every rule. The members of an open type are data,
 * so one of them will do. */
#ifndef GRAMMAR_COVER_H
#define GRAMMAR_COVER_H

#include "base/random.h"
#include "grammar/grammar.h"

typedef struct rule_cover rule_cover;

/* Of the rules that `type` leads to. */
rule_cover *rule_cover_new(region *memory, const grammar *g, symbol_id type);
/* The next derivation, valid until the next call. Empty when every rule has been used. */
derivation rule_cover_next(rule_cover *cover, random_source *random);

#endif
