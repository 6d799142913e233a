/* Tarjan's algorithm, with its own stack, since a chain of types may be very long. */
#include "formats/cycles.h"

typedef struct {
    id_list successors;
    size_t followed;
    uint32_t order, lowest; /* of discovery, from 1 */
} vertex;

typedef struct {
    region *memory;
    vertex *vertices;
    symbol_id *leaders; /* ID_NONE until the component is closed */
    id_list path, open;
    uint32_t discovered;
} search;

static void add_edges(search *s, const outline *o, cycle_kind kind)
{
    for_each (type, &o->types)
        for_each (id, &type->rules) {
            const rule *r = outline_rule(o, *id);
            uint32_t places = kind == THROUGH_ANY_PLACE     ? r->length
                              : kind == THROUGH_FIRST_PLACE ? 1
                                                            : r->length == 1;
            vec_append(s->memory, &s->vertices[r->head].successors, r->body, places);
        }
}

static void enter(search *s, symbol_id id)
{
    s->vertices[id].order = s->vertices[id].lowest = ++s->discovered;
    vec_push(s->memory, &s->path, id);
    vec_push(s->memory, &s->open, id);
}

static void leave(search *s)
{
    symbol_id id = s->path.at[--s->path.count];
    const vertex *left = &s->vertices[id];
    if (left->lowest < left->order) {
        vertex *parent = &s->vertices[vec_last(&s->path)];
        parent->lowest = MIN(parent->lowest, left->lowest);
        return;
    }
    while (s->leaders[id] == ID_NONE)
        s->leaders[s->open.at[--s->open.count]] = id;
}

static void search_from(search *s, symbol_id root)
{
    for (enter(s, root); s->path.count;) {
        vertex *here = &s->vertices[vec_last(&s->path)];
        if (here->followed == here->successors.count) {
            leave(s);
            continue;
        }
        symbol_id next = here->successors.at[here->followed++];
        if (!s->vertices[next].order)
            enter(s, next);
        else if (s->leaders[next] == ID_NONE)
            here->lowest = MIN(here->lowest, s->vertices[next].order);
    }
}

const symbol_id *cycle_leaders(region *memory, const outline *o, cycle_kind kind)
{
    size_t count = o->grammar->symbols.count;
    search s = {region_child(memory), .leaders = NEW(memory, symbol_id, count)};
    s.vertices = NEW(s.memory, vertex, count);
    memset(s.leaders, 0xff, count * sizeof *s.leaders);
    add_edges(&s, o, kind);
    /* The start goes first, so that it leads its component. */
    for_each (type, &o->types)
        if (!s.vertices[type->symbol].order)
            search_from(&s, type->symbol);
    for (symbol_id id = 0; id < count; id++)
        if (s.leaders[id] == ID_NONE)
            s.leaders[id] = id;
    region_close(s.memory);
    return s.leaders;
}
