/* Weighted directed graphs, and their strongly connected components. */
#ifndef BASE_GRAPH_H
#define BASE_GRAPH_H

#include "base/vec.h"

typedef struct {
    uint32_t from, to;
    float weight;
} arc;

typedef VEC(arc) arc_list;

typedef struct {
    uint32_t vertex_count;
    uint32_t *first_arc; /* by vertex; its arcs end where the next one's begin */
    arc *arcs;
} graph;

graph graph_of(region *memory, uint32_t vertex_count, const arc_list *arcs);
/* Each vertex's component, below the number of vertices. No arc leads to a higher one. */
uint32_t *graph_components(region *memory, const graph *g);

#endif
