/* The search proper, on a draft of bounded size. */
#ifndef LEARN_SEARCH_EXPLORE_H
#define LEARN_SEARCH_EXPLORE_H

#include "learn/search/searcher.h"

/* Multiplies every budget. Past the limit they could overflow, and would never be used up. */
static inline double effort_of(const gs_learn_options *options)
{
    return options->effort > 0 ? MIN(options->effort, 1e6) : 1;
}

/* Returns the best trial of the draft that it finds. If the draft's sentences have derivations,
 * they are one of the starts. No sentence is longer than LONGEST_SEARCHED. */
model *explore(region *memory, const model *draft, const gs_learn_options *options);
/* A shorter search that only goes on from the derivations that the draft has. */
model *explore_onward(region *memory, const model *draft, const gs_learn_options *options);

typedef enum {
    START_SLOTS,      /* from templates if the text is like a log, else from word classes */
    START_EASY_FIRST, /* from short, common sentences, then ever more of the others */
    START_CLASSES,    /* from word classes */
    START_PLAIN,      /* from templates if the text is like a log, else from the bare sentences */
    START_STYLES
} start_style;

/* starts.c: derives the admitted sentences afresh, and descends. */
void start_afresh(searcher *c, start_style style);

#endif
