#include "grammar/parser/pieces.h"

#define PIECE_COST (8 * ONE_BIT)

typedef struct {
    cost total;
    item_id last; /* ID_NONE for a bare word */
} cover;

cost pieces_find(chart *c)
{
    const parser *p = c->parser;
    uint32_t length = (uint32_t)c->tokens.count;
    chart_look_around(c);
    for_each (gap, &c->gaps)
        gap->behind.count = gap->ahead.count = 0;
    chart_fill(c);
    cover *best = NEW(c->memory, cover, length + 1);
    for (uint32_t end = 1; end <= length; end++) {
        best[end] = (cover){NO_COST, ID_NONE};
        bool classed = c->tokens.at[end - 1].reading_count;
        if (!classed)
            best[end].total = best[end - 1].total + PIECE_COST + cost_of(1 / (p->total_weight + 2));
        for (item_id id = c->gaps.at[end - 1].items_end; id < c->gaps.at[end].items_end; id++) {
            const item *piece = &c->items.at[id];
            if (piece->node >= p->type_count)
                continue;
            cost total = best[piece->start].total + piece->inside + PIECE_COST +
                         cost_of(p->symbols.at[piece->node].weight / p->total_weight);
            if (total < best[end].total)
                best[end] = (cover){total, id};
        }
    }
    id_list ends = {0};
    for (uint32_t end = length; end;
         end = best[end].last == ID_NONE ? end - 1 : c->items.at[best[end].last].start)
        vec_push(c->memory, &ends, end);
    for (uint32_t start = 0; ends.count; start = ends.at[--ends.count]) {
        item_id id = best[vec_last(&ends)].last;
        parse_piece piece = {c->tokens.at[start].symbol, start, vec_last(&ends), {0}};
        if (id != ID_NONE) {
            size_t before = c->rules.count;
            chart_trace(c, id);
            piece.symbol = p->symbols.at[c->items.at[id].node].symbol;
            piece.tree.length = (uint32_t)(c->rules.count - before);
        }
        vec_push(c->memory, &c->pieces, piece);
    }
    cost total = best[length].total;
    vec_free(&ends);
    region_free(best);
    return total;
}
