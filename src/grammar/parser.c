#include "grammar/parser.h"

#include "grammar/parser/cues.h"
#include "grammar/parser/guesses.h"
#include "grammar/parser/passes.h"
#include "grammar/parser/pieces.h"

static parse_result result_of(chart *c, bool full, cost price)
{
    size_t rules_before = 0;
    for_each (piece, &c->pieces) {
        piece->tree.rules = piece->tree.length ? c->rules.at + rules_before : NULL;
        rules_before += piece->tree.length;
    }
    return (parse_result){.full = full,
                          .exact = c->exact,
                          .bits = (double)price / ONE_BIT,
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

static parse_result derive_goal(chart *c, symbol_id goal)
{
    chart_look_around(c);
    if (goal != START_SYMBOL)
        chart_open_edges(c);
    item_id root = pass_for_whole(c, c->parser->entries.at[goal].node);
    if (root == ID_NONE)
        return result_of(c, false, 0);
    chart_trace(c, root);
    vec_push(c->memory, &c->pieces,
             (parse_piece){goal, 0, (uint32_t)c->tokens.count, derivation_of(&c->rules)});
    return result_of(c, true, c->items.at[root].inside);
}

parse_result parse_whole(chart *c, symbol_id goal, const symbol_id *input, uint32_t length,
                         rule_id banned)
{
    chart_read(c, input, length, banned);
    if (goal == START_SYMBOL)
        cues_sift(c);
    if (goal >= c->parser->entries.count || has_unknown_token(c))
        return result_of(c, false, 0);
    return derive_goal(c, goal);
}

static void spell_tokens(chart *c, const char *const *spellings)
{
    for (size_t i = 0; i < c->tokens.count; i++)
        c->tokens.at[i].text = spellings ? spellings[i] : NULL;
}

parse_result parse_in_language(chart *c, const symbol_id *words, const char *const *spellings,
                               uint32_t length)
{
    parse_result by_rules = parse_whole(c, START_SYMBOL, words, length, ID_NONE);
    if (by_rules.full)
        return by_rules;
    spell_tokens(c, spellings);
    c->exact = true;
    if (guess_open_types(c))
        return derive_goal(c, START_SYMBOL);
    c->exact = by_rules.exact;
    return by_rules;
}

parse_result parse_best(chart *c, const symbol_id *words, const char *const *spellings,
                        uint32_t length)
{
    parse_result whole = parse_in_language(c, words, spellings, length);
    if (whole.full)
        return whole;
    chart_read(c, words, length, ID_NONE);
    cues_sift(c);
    c->work = whole.work;
    c->exact = whole.exact;
    spell_tokens(c, spellings);
    guess_classes(c);
    pieces_find(c);
    return result_of(c, false, c->gaps.at[length].cover);
}
