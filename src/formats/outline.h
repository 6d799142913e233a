/* The part of a grammar to write, in an order that does not depend on how it was learned. */
#ifndef FORMATS_OUTLINE_H
#define FORMATS_OUTLINE_H

#include "grammar/grammar.h"

typedef struct {
    symbol_id start;
    int64_t min_frequency;
    bool reachable_only; /* leave out the types that `start` does not lead to */
    bool by_weight;      /* a type's likeliest rules come first; else they go by their bodies */
} outline_choice;

typedef struct {
    symbol_id symbol;
    id_list rules; /* never empty */
} outline_type;

/* Every type in it derives some sentence by its rules. It is empty if the start does not. */
typedef struct {
    const grammar *grammar;
    VEC(outline_type) types; /* the start, then by label */
} outline;

outline outline_of(region *memory, const grammar *g, outline_choice choice);
/* By type, its rules of this frequency or more whose types all derive a sentence by such rules. */
id_list *productive_rules(region *memory, const grammar *g, int64_t min_frequency);

static inline const rule *outline_rule(const outline *o, rule_id id)
{
    return &o->grammar->rules.at[id];
}

static inline const char *outline_text(const outline *o, symbol_id id)
{
    return o->grammar->symbols.at[id].text;
}

static inline double rule_weight(const rule *r)
{
    return (double)r->frequency + r->prior;
}

/* Of the rules that the outline holds. */
double outline_type_weight(const outline *o, const outline_type *type);

#endif
