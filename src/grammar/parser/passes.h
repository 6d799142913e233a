/* Passes over the input that fill a chart within a budget of work. Each of the first two is exact
 * if it can be, and otherwise prunes and clears the chart's `exact`. */
#ifndef GRAMMAR_PARSER_PASSES_H
#define GRAMMAR_PARSER_PASSES_H

#include "grammar/parser/chart.h"

/* The item of `goal` over the whole input, or ID_NONE. */
item_id pass_for_whole(chart *c, node_id goal);
/* Goes on to the end, opening each gap that nothing can cross. */
void pass_for_pieces(chart *c);
/* The same without pruning. False, with the chart unfinished, if it takes more than a little. */
bool pass_if_cheap(chart *c);

#endif
