/* Carries symbols, rules and derivations from one grammar into another, each on first use. */
#ifndef GRAMMAR_TRANSFER_H
#define GRAMMAR_TRANSFER_H

#include "grammar/model.h"

typedef struct {
    region *memory;
    const grammar *from;
    grammar *to;
    symbol_id *symbols; /* by id in `from`; ID_NONE until carried. Set one to choose its twin. */
    rule_id *rules;
    id_list carried; /* scratch */
} transfer;

/* S is carried to S, a word to the same word, and any other type to a new one with its traits. */
transfer transfer_begin(region *memory, const grammar *from, grammar *to);
symbol_id transfer_symbol(transfer *t, symbol_id id);
/* Carries no frequency and no prior. */
rule_id transfer_rule(transfer *t, rule_id id);
/* Valid until the transfer's next use. */
derivation transfer_derivation(transfer *t, derivation tree);
/* Gives each rule that has a prior the same one in `to`. */
void transfer_priors(transfer *t);
/* Gives the traits also to S and to the twins that were chosen. */
void transfer_traits(transfer *t);

#endif
