/* Reparse: sentences get their likeliest derivations. */
#include "learn/search/pieces.h"
#include "learn/search/searcher.h"

/* The work of a step of the parser, of a token besides, and of indexing a symbol of a rule. */
enum { STEP_WORK = 2, TOKEN_WORK = 20, INDEX_WORK = 25 };

static const parser *index_grammar(searcher *c, const grammar *g, region *memory)
{
    for_each (r, &g->rules)
        c->work += 2 + (rule_is_live(r) ? INDEX_WORK * r->length : 0);
    c->work += 2 * g->symbols.count;
    return parser_new(memory, g);
}

chart *searcher_chart(searcher *c, const grammar *g, region *memory)
{
    return chart_new(memory, index_grammar(c, g, memory));
}

parse_result searcher_parse(searcher *c, chart *ch, symbol_id goal, phrase text, rule_id banned)
{
    parse_result result = parse_whole(ch, goal, text.symbols, text.length, banned);
    c->work += STEP_WORK * result.work + TOKEN_WORK * text.length;
    return result;
}

parse_result searcher_parse_sentence(searcher *c, chart *ch, sentence_id id, rule_id banned)
{
    const sentence *s = &c->trial->sentences.at[id];
    return searcher_parse(c, ch, START_SYMBOL, (phrase){s->words, s->length}, banned);
}

void reparse(searcher *c)
{
    region *scratch = region_child(c->memory);
    chart *ch = searcher_chart(c, c->trial->grammar, scratch);
    for (sentence_id id = 0; id < c->trial->sentences.count && !searcher_is_spent(c); id++) {
        if (!c->trial->sentences.at[id].count)
            continue;
        region_poll(scratch);
        parse_result best = searcher_parse_sentence(c, ch, id, ID_NONE);
        if (best.full)
            model_derive(c->trial, id, best.pieces->tree);
    }
    region_close(scratch);
}

void derive_admitted(searcher *c)
{
    model *m = c->trial;
    region *scratch = region_child(c->memory);
    analyser reader = {0};
    if (m->grammar->totals.rules)
        reader = analyser_new(scratch, index_grammar(c, m->grammar, scratch));
    for (sentence_id id = 0; id < m->sentences.count; id++) {
        const sentence *s = &m->sentences.at[id];
        if (!s->count || s->tree.length)
            continue;
        if (!reader.chart || (searcher_is_spent(c) && s->length > LONGEST_ALWAYS_PARSED)) {
            model_derive_flat(m, id);
            continue;
        }
        region_poll(scratch);
        parse_result analysis = analyse_warily(&reader, m, id);
        derive_from_analysis(m, id, &analysis, scratch);
        c->work += STEP_WORK * analysis.work + TOKEN_WORK * s->length;
    }
    region_close(scratch);
}

void derive_as_exceptions(searcher *c)
{
    region *scratch = region_child(c->memory);
    chart *ch = searcher_chart(c, c->trial->grammar, scratch);
    for (sentence_id id = 0; id < c->trial->sentences.count; id++) {
        if (!c->trial->sentences.at[id].count || c->trial->sentences.at[id].tree.length)
            continue;
        parse_result best = searcher_parse_sentence(c, ch, id, ID_NONE);
        if (best.full)
            model_derive(c->trial, id, best.pieces->tree);
        else
            model_derive_flat(c->trial, id);
    }
    region_close(scratch);
}
