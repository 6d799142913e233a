#include "compare/ranking.h"

typedef struct {
    symbol_id type;
    double worth;
} ranked;

static int worthiest_first(const void *left, const void *right)
{
    const ranked *a = left, *b = right;
    return a->worth != b->worth ? ORDER(b->worth, a->worth) : ORDER(a->type, b->type);
}

id_list rank_types(portrait *p)
{
    VEC(ranked) all = {0};
    for (symbol_id id = 0; id < p->source->entries.count; id++)
        if (p->g->symbols.at[id].stored.rules)
            vec_push(p->memory, &all, (ranked){id, (double)p->g->symbols.at[id].stored.uses});
    vec_sort(&all, worthiest_first);
    id_list order = {0};
    for_each (next, &all)
        vec_push(p->memory, &order, next->type);
    return order;
}
