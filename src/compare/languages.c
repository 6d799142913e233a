#include "compare/languages.h"

acceptor acceptor_new(region *memory, const grammar *g, symbol_id goal)
{
    return (acceptor){
        .memory = memory, .g = g, .chart = chart_new(memory, parser_new(memory, g)), .goal = goal};
}

verdict acceptor_judge(acceptor *judge, const grammar *from, const symbol_id *words,
                       uint32_t length)
{
    region_poll(judge->memory);
    vec_resize(judge->memory, &judge->words, length);
    vec_resize(judge->memory, &judge->spellings, length);
    bool all_known = true;
    for (uint32_t i = 0; i < length; i++) {
        const char *text = judge->spellings.at[i] = from->symbols.at[words[i]].text;
        symbol_id word = judge->words.at[i] = grammar_find_word(judge->g, text, strlen(text));
        all_known &= word != ID_NONE && judge->g->symbols.at[word].counts.mentions;
    }
    if (!all_known && judge->goal != START_SYMBOL)
        return REJECTED;
    parse_result result =
        judge->goal == START_SYMBOL
            ? parse_in_language(judge->chart, judge->words.at, judge->spellings.at, length)
            : parse_whole(judge->chart, judge->goal, judge->words.at, length, ID_NONE);
    judge->work += result.work;
    return result.full ? ACCEPTED : result.exact ? REJECTED : UNDECIDED;
}
