/* A plan is a change to a grammar that has not been made. Every move is forecast by writing its
 * plan, at a cost that follows the rules that it touches. */
#ifndef LEARN_MOVES_PLAN_H
#define LEARN_MOVES_PLAN_H

#include "grammar/edit.h"

typedef struct plan plan;
/* A rule in a plan, which the grammar may lack. */
typedef uint32_t planned_id;

plan *plan_new(region *memory);
/* Empties the plan. The grammar must then stay as it is for as long as the plan is used. */
void plan_begin(plan *p, grammar *g);

/* The id that grammar_new_type will return next; a plan adds at most this one type. */
symbol_id plan_new_type(plan *p);
planned_id plan_rule(plan *p, symbol_id head, const symbol_id *body, uint32_t length);
planned_id plan_existing(plan *p, rule_id id);

/* For a change that the caller will make itself, on the derivations. */
void plan_count(plan *p, planned_id id, int64_t uses);

/* As edit_replace, with `head -> body` over `subtrees`, which are planned ids and holes. No rule
 * that the plan replaces may be in a replacement. */
void plan_replace(plan *p, rule_id id, symbol_id head, const id_list *body,
                  const id_list *subtrees);
/* Withdraws the replacements that do not join a rule to another. Returns whether some were
 * withdrawn and some remain. */
bool plan_keep_joins(plan *p);

/* The bits that the plan saves. */
double plan_gain(plan *p);
/* Makes the replacements. */
void plan_apply(plan *p);

#endif
