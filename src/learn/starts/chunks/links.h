/* A link is two sorts of node that stand side by side in a phrase. Only a regular one gets general
 * rules: after any other, the rule also names what comes next. */
#ifndef LEARN_STARTS_CHUNKS_LINKS_H
#define LEARN_STARTS_CHUNKS_LINKS_H

#include "learn/starts/chunks/outline.h"

/* Adds to the layout the links that are regular in the listed sentences. Returns, by link_between,
 * whether each of their links is regular now. */
bool *links_learn(region *memory, layout *plan, const model *m, const id_list *sentences,
                  const class_id *class_of);

static inline uint32_t link_between(const layout *plan, const outline_node *first,
                                    const outline_node *second)
{
    return sort_of(first) * sorts_in(plan) + sort_of(second);
}

#endif
