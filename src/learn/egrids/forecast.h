/* Adds up what a move would do to a grammar, which stays as it is. The operators name the rules
 * that go and those that come; duplicates are noticed here. These are the Ω, Θ and M terms of
 * equations 6 and 7. */
#ifndef LEARN_EGRIDS_FORECAST_H
#define LEARN_EGRIDS_FORECAST_H

#include "base/table.h"
#include "learn/egrids/length.h"

typedef struct {
    int64_t uses, rules;
    bool listed;
} head_change;

typedef struct {
    region *memory;
    grammar *grammar;
    census before; /* the owner keeps it up to date */

    int64_t slots, word_slots; /* the change so far */
    VEC(head_change) changes;  /* by symbol */
    id_list changed;
    VEC(bool) leaving; /* by rule */
    id_list left;
    table *arrived; /* hashes of new rules */

    id_list hosts, body; /* the operators' scratch */
} forecaster;

forecaster *forecaster_new(region *memory, grammar *g, census before);

void forecast_begin(forecaster *f);
/* A rule must leave before an equal one arrives. */
void forecast_leave(forecaster *f, rule_id id);
void forecast_arrive(forecaster *f, symbol_id head, const id_list *body);
void forecast_uses(forecaster *f, symbol_id type, int64_t change);
census forecast_result(const forecaster *f);

#endif
