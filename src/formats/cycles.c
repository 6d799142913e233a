#include "formats/cycles.h"

#include "base/graph.h"

static arc_list arcs_of(region *memory, const outline *o, cycle_kind kind)
{
    arc_list arcs = {0};
    for_each (type, &o->types)
        for_each (id, &type->rules) {
            const rule *r = outline_rule(o, *id);
            uint32_t places = kind == THROUGH_ANY_PLACE     ? r->length
                              : kind == THROUGH_FIRST_PLACE ? 1
                                                            : r->length == 1;
            for (uint32_t i = 0; i < places; i++)
                vec_push(memory, &arcs, (arc){.from = r->head, .to = r->body[i]});
        }
    return arcs;
}

const symbol_id *cycle_leaders(region *memory, const outline *o, cycle_kind kind)
{
    uint32_t count = (uint32_t)o->grammar->symbols.count;
    region *scratch = region_child(memory);
    arc_list arcs = arcs_of(scratch, o, kind);
    graph links = graph_of(scratch, count, &arcs);
    const uint32_t *components = graph_components(scratch, &links);
    symbol_id *first = NEW(scratch, symbol_id, count), *leaders = NEW(memory, symbol_id, count);
    for (symbol_id id = 0; id < count; id++)
        first[components[id]] = id;
    for (size_t i = o->types.count; i-- > 0;)
        first[components[o->types.at[i].symbol]] = o->types.at[i].symbol;
    for (symbol_id id = 0; id < count; id++)
        leaders[id] = first[components[id]];
    region_close(scratch);
    return leaders;
}
