#include "grammar/parser/pieces.h"

#include "grammar/parser/passes.h"

/* A piece costs its derivation, the choice of its type, and this: enough that an analysis in fewer
 * pieces wins unless it rests on far rarer rules. */
#define PIECE_COST (12 * ONE_BIT)

static void cover_gap(chart *c, uint32_t end)
{
    const parser *p = c->parser;
    chart_gap *gap = &c->gaps.at[end];
    bool has_class = c->tokens.at[end - 1].reading_count;
    gap->last_piece = ID_NONE;
    gap->cover =
        has_class ? NO_COST : gap[-1].cover + PIECE_COST + cost_of(1 / (p->total_weight + 2));
    for (item_id id = gap[-1].items_end; id < gap->items_end; id++) {
        const item *piece = &c->items.at[id];
        if (piece->node >= p->type_count)
            continue;
        cost total = c->gaps.at[piece->start].cover + PIECE_COST + piece->inside;
        if (total >= gap->cover)
            continue;
        total += cost_of(p->symbols.at[piece->node].weight / p->total_weight);
        if (total < gap->cover) {
            gap->cover = total;
            gap->last_piece = id;
        }
    }
}

static uint32_t start_of_last_piece(const chart *c, uint32_t end)
{
    item_id last = c->gaps.at[end].last_piece;
    return last == ID_NONE ? end - 1 : c->items.at[last].start;
}

static parse_piece trace_piece(chart *c, uint32_t end)
{
    item_id id = c->gaps.at[end].last_piece;
    parse_piece piece = {c->tokens.at[end - 1].symbol, start_of_last_piece(c, end), end, {0}};
    if (id != ID_NONE) {
        size_t rules_before = c->rules.count;
        chart_trace(c, id);
        piece.symbol = c->parser->symbols.at[c->items.at[id].node].symbol;
        piece.tree.length = (uint32_t)(c->rules.count - rules_before);
    }
    return piece;
}

static void choose_pieces(chart *c)
{
    uint32_t length = (uint32_t)c->tokens.count;
    c->rules.count = c->guesses.count = 0;
    c->gaps.at[0].cover = 0;
    for (uint32_t end = 1; end <= length; end++)
        cover_gap(c, end);
    item_id sentence_by_guesses = chart_find_whole(c, START_SYMBOL);
    if (sentence_by_guesses != ID_NONE)
        c->gaps.at[length].last_piece = sentence_by_guesses;
    size_t count = 0;
    for (uint32_t end = length; end; end = start_of_last_piece(c, end))
        count++;
    vec_resize(c->memory, &c->pieces, count);
    for (uint32_t end = length; end; end = start_of_last_piece(c, end))
        c->pieces.at[--count].end = end;
    for_each (piece, &c->pieces)
        *piece = trace_piece(c, piece->end);
}

/* The first pass builds only what suits its neighbours. Where its pieces part, the neighbours
 * do not matter, so a second pass may find longer ones. */
void pieces_find(chart *c)
{
    chart_look_around(c);
    chart_open_edges(c);
    pass_for_pieces(c);
    choose_pieces(c);
    bool opened = false;
    for_each (piece, &c->pieces)
        opened |= chart_open_gap(c, piece->end);
    if (opened && pass_if_cheap(c))
        choose_pieces(c);
}
