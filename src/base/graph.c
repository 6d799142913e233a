#include "base/graph.h"

graph graph_of(region *memory, uint32_t vertex_count, const arc_list *arcs)
{
    graph g = {vertex_count, NEW(memory, uint32_t, vertex_count + 1),
               NEW(memory, arc, arcs->count)};
    for_each (a, arcs)
        g.first_arc[a->from]++;
    for (uint32_t vertex = 0; vertex < vertex_count; vertex++)
        g.first_arc[vertex + 1] += g.first_arc[vertex];
    for_each (a, arcs)
        g.arcs[--g.first_arc[a->from]] = *a;
    return g;
}

typedef struct {
    uint32_t vertex, next_arc;
    uint32_t lowest; /* the lowest rank that it reaches */
} visit;

/* Tarjan's algorithm, with a stack of its own. */
typedef struct {
    const graph *graph;
    region *memory;
    VEC(visit) path;
    id_list unplaced;
    uint32_t *rank; /* its place in `unplaced`, from 1; 0 before its visit, ID_NONE once placed */
    uint32_t *component, component_count;
} component_search;

static void enter(component_search *s, uint32_t vertex)
{
    vec_push(s->memory, &s->unplaced, vertex);
    s->rank[vertex] = (uint32_t)s->unplaced.count;
    vec_push(s->memory, &s->path, (visit){vertex, s->graph->first_arc[vertex], s->rank[vertex]});
}

static void leave(component_search *s)
{
    visit done = s->path.at[--s->path.count];
    if (done.lowest < s->rank[done.vertex]) {
        vec_last(&s->path).lowest = MIN(vec_last(&s->path).lowest, done.lowest);
        return;
    }
    for (; s->unplaced.count >= done.lowest; s->unplaced.count--) {
        s->component[vec_last(&s->unplaced)] = s->component_count;
        s->rank[vec_last(&s->unplaced)] = ID_NONE;
    }
    s->component_count++;
}

static void step(component_search *s)
{
    visit *top = &vec_last(&s->path);
    if (top->next_arc == s->graph->first_arc[top->vertex + 1]) {
        leave(s);
        return;
    }
    uint32_t next = s->graph->arcs[top->next_arc++].to;
    if (s->rank[next])
        top->lowest = MIN(top->lowest, s->rank[next]);
    else
        enter(s, next);
}

uint32_t *graph_components(region *memory, const graph *g)
{
    component_search s = {.graph = g, .memory = region_child(memory)};
    s.rank = NEW(s.memory, uint32_t, g->vertex_count);
    s.component = NEW(memory, uint32_t, g->vertex_count);
    for (uint32_t root = 0; root < g->vertex_count; root++) {
        if (!s.rank[root])
            enter(&s, root);
        while (s.path.count)
            step(&s);
    }
    region_close(s.memory);
    return s.component;
}
