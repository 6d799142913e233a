/* From blocks to a grammar. */
#ifndef LEARN_EMILE_RULES_H
#define LEARN_EMILE_RULES_H

#include "learn/emile/blocks.h"

/* Section 2.4. Derives every sentence of `draft`, the matrix's corpus, which has no rules yet, and
 * sets each block's type. The memberships must be counted. */
void find_rules(model *draft, clustering *found);

/* What the paper leaves open: joins types that are nearly the same, and drops the rules that others
 * derive. Keeps the blocks' types up to date, and leaves the draft refreshed. */
void fold_grammar(model *draft, clustering *found);

#endif
