#include "grammar/parser.h"

#include "grammar/parser/passes.h"
#include "grammar/parser/pieces.h"
#include "grammar/parser/tagger.h"

/* What a partial parse pays on top of its tokens' bits: for leaving the grammar, and by the piece.
 */
#define PARTIAL_BITS 8
#define PIECE_BITS 1

static parse_result result_of(chart *c, bool full, double bits)
{
    size_t rules_before = 0;
    for_each (piece, &c->pieces) {
        piece->tree.rules = piece->tree.length ? c->rules.at + rules_before : NULL;
        rules_before += piece->tree.length;
    }
    return (parse_result){.full = full,
                          .exact = c->exact,
                          .bits = bits,
                          .pieces = c->pieces.at,
                          .piece_count = (uint32_t)c->pieces.count,
                          .guesses = c->guesses.at,
                          .guess_count = (uint32_t)c->guesses.count,
                          .work = c->work};
}

static bool has_unknown_token(const chart *c)
{
    for_each (token, &c->tokens)
        if (!parser_knows(c->parser, token->symbol))
            return true;
    return false;
}

static item_id find_goal(chart *c, symbol_id goal)
{
    const parser *p = c->parser;
    if (goal >= p->entries.count || has_unknown_token(c))
        return ID_NONE;
    chart_look_around(c);
    if (goal != START_SYMBOL)
        chart_open_edges(c);
    return pass_for_whole(c, p->entries.at[goal].node);
}

parse_result parse_whole(chart *c, symbol_id goal, const symbol_id *input, uint32_t length,
                         rule_id banned)
{
    chart_read(c, input, length, banned);
    item_id root = find_goal(c, goal);
    if (root == ID_NONE)
        return result_of(c, false, 0);
    chart_trace(c, root);
    vec_push(c->memory, &c->pieces, (parse_piece){goal, 0, length, derivation_of(&c->rules)});
    return result_of(c, true, (double)c->items.at[root].inside / ONE_BIT);
}

parse_result parse_best(chart *c, const symbol_id *words, const char *const *spellings,
                        uint32_t length)
{
    parse_result whole = parse_whole(c, START_SYMBOL, words, length, ID_NONE);
    if (whole.full)
        return whole;
    if (!c->tagger)
        c->tagger = tagger_new(c->memory, c->parser);
    double bits = tagger_read(c->tagger, c->tokens.at, spellings, length);
    pieces_find(c);
    return result_of(c, false, bits + PARTIAL_BITS + PIECE_BITS * (double)c->pieces.count);
}
