/* What inline.c and split.c share: each proposes choices of a type's sites, and the best is made.
 */
#ifndef LEARN_MOVES_RESHAPE_H
#define LEARN_MOVES_RESHAPE_H

#include "learn/moves/sites.h"

typedef struct {
    searcher *searcher;
    region *memory;
    site_census census;
    int64_t (*sides)[2]; /* by rule: its uses at the other sites and at the chosen ones */
    bool *best_choice;   /* by site of the type at hand */
    double best_gain;
    reshape_kind best_kind;
} reshaping;

void consider_inlining(reshaping *u, site_list *sites);
void consider_splitting(reshaping *u, site_list *sites);

/* Forecasts the move on the chosen sites, and keeps it if it is the best so far. */
void consider_choice(reshaping *u, const site_list *sites, reshape_kind kind);
/* `only` may be NULL, for all. */
void choose_site(site_list *sites, const site *only);

#endif
