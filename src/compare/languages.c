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
    for (uint32_t i = 0; i < length; i++) {
        const char *text = from->symbols.at[words[i]].text;
        judge->words.at[i] = grammar_find_word(judge->g, text, strlen(text));
        if (judge->words.at[i] == ID_NONE ||
            !judge->g->symbols.at[judge->words.at[i]].counts.mentions)
            return REJECTED;
    }
    parse_result result = parse_whole(judge->chart, judge->goal, judge->words.at, length, ID_NONE);
    judge->work += result.work;
    return result.full ? ACCEPTED : result.exact && !judge->partial ? REJECTED : UNDECIDED;
}
