/* The earlier weights of rules, packed in the table rule_change. */
#ifndef STORE_PAST_RULES_H
#define STORE_PAST_RULES_H

#include "base/table.h"
#include "base/vec.h"

typedef struct {
    int64_t frequency;
    double prior;
} stored_weight; /* zero for a rule that is not in the grammar */

static inline double total_weight(stored_weight weight)
{
    return (double)weight.frequency + weight.prior;
}

typedef struct {
    uint32_t rule, from_version, to_version;
    stored_weight weight;
} past_rule;

typedef VEC(past_rule) past_rule_list;

/* Stores all the states that end with some versions. It reorders them. */
void past_rules_add(gs_store *store, region *memory, past_rule_list *states);
/* Packs the rows of format 1, and drops their table. */
void past_rules_migrate(gs_store *store, region *memory);

/* The weights that rules had in one version. Set the first three members. */
typedef struct {
    gs_store *store;
    region *memory;
    int64_t version;
    int64_t read_up_to; /* the states that ended by this version have been read */
    table *places;      /* by stored rule, among `weights` */
    VEC(stored_weight) weights;
} past_weights;

/* For a rule that has stood as it is only `since` a later version. */
stored_weight past_weight(past_weights *past, uint32_t stored, int64_t since);

#endif
