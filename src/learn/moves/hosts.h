/* What the moves of move.h share. A move's hosts are the rules that it rewrites. */
#ifndef LEARN_MOVES_HOSTS_H
#define LEARN_MOVES_HOSTS_H

#include "learn/moves/move.h"
#include "learn/search/trial.h"

void plan_fold(planner *p, grammar *g, const move *m);
void plan_merge(planner *p, grammar *g, const move *m);
void plan_factor(planner *p, grammar *g, const move *m);

void begin_hosts(planner *p, const grammar *g);
/* Adds the rules in `found` to the hosts, each once. */
void add_found_hosts(planner *p, const grammar *g);
/* Adds to `subtrees` a hole for each type among the symbols. */
void push_holes(planner *p, const grammar *g, const symbol_id *symbols, uint32_t length);
/* Plans to replace a host of this length by `body` and `subtrees`. */
void replace_host(planner *p, rule_id id, symbol_id head, uint32_t length);

#endif
