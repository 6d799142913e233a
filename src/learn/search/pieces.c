#include "learn/search/pieces.h"

analyser analyser_new(region *memory, const parser *p)
{
    return (analyser){.memory = memory, .parser = p, .chart = chart_new(memory, p)};
}

parse_result analyse(analyser *a, const model *m, sentence_id id, const bool *forgotten)
{
    const sentence *s = &m->sentences.at[id];
    vec_reserve(a->memory, &a->spellings, s->length);
    vec_reserve(a->memory, &a->words, s->length);
    for (uint32_t i = 0; i < s->length; i++) {
        a->spellings.at[i] = m->grammar->symbols.at[s->words[i]].text;
        a->words.at[i] = forgotten && forgotten[s->words[i]] ? ID_NONE : s->words[i];
    }
    return parse_best(a->chart, a->words.at, a->spellings.at, s->length);
}

bool guesses_are_in_types_of(const grammar *g, const parse_result *analysis, uint32_t rules)
{
    for (uint32_t i = 0; i < analysis->guess_count; i++)
        if (analysis->guesses[i] == START_SYMBOL ||
            g->symbols.at[analysis->guesses[i]].counts.rules < rules)
            return false;
    return true;
}

/* Adds the pieces of the words from `start` up to `end`, and returns the parser's work. */
static uint64_t add_pieces(analyser *a, uint32_t start, uint32_t end)
{
    if (start == end)
        return 0;
    parse_result part =
        parse_best(a->chart, a->words.at + start, a->spellings.at + start, end - start);
    for (uint32_t i = 0; i < part.piece_count; i++) {
        parse_piece piece = part.pieces[i];
        piece.start += start;
        piece.end += start;
        piece.tree.rules =
            region_copy(a->memory, piece.tree.rules, piece.tree.length * sizeof(rule_id));
        vec_push(a->memory, &a->pieces, piece);
    }
    vec_append(a->memory, &a->guesses, part.guesses, part.guess_count);
    return part.work;
}

parse_result analyse_warily(analyser *a, const model *m, sentence_id id)
{
    parse_result analysis = analyse(a, m, id, NULL);
    const grammar *g = m->grammar;
    if (!analysis.guess_count ||
        (analysis_is_whole(&analysis) && guesses_are_in_types_of(g, &analysis, 1)))
        return analysis;
    bool has_slots = guesses_are_in_types_of(g, &analysis, RULES_OF_A_SLOT);
    const sentence *s = &m->sentences.at[id];
    uint32_t start = 0;
    a->pieces.count = a->guesses.count = 0;
    for (uint32_t i = 0; i < s->length; i++) {
        symbol_id word = s->words[i];
        if (parser_knows(a->parser, word) || (has_slots && looks_like_value(&g->symbols.at[word])))
            continue;
        analysis.work += add_pieces(a, start, i);
        vec_push(a->memory, &a->pieces, (parse_piece){word, i, i + 1, {0}});
        start = i + 1;
    }
    if (!start)
        return analysis;
    analysis.work += add_pieces(a, start, s->length);
    analysis.pieces = a->pieces.at;
    analysis.piece_count = (uint32_t)a->pieces.count;
    analysis.guesses = a->guesses.at;
    analysis.guess_count = (uint32_t)a->guesses.count;
    return analysis;
}

typedef struct {
    region *memory;
    grammar *grammar;
    const symbol_id *guesses;
    id_list tree, expected;
} completion;

/* Appends a piece's rules, following its words so as to know which one each guess is for. */
static void append_piece(completion *c, const parse_piece *piece, const symbol_id *words)
{
    const symbol_id *word = words + piece->start;
    c->expected.count = 0;
    for (uint32_t i = 0; i < piece->tree.length; i++) {
        rule_id id = piece->tree.rules[i];
        if (id == GUESSED_RULE)
            id = grammar_rule(c->grammar, *c->guesses++, word, 1);
        vec_push(c->memory, &c->tree, id);
        const rule *r = &c->grammar->rules.at[id];
        for (uint32_t k = r->length; k-- > 0;)
            vec_push(c->memory, &c->expected, r->body[k]);
        while (c->expected.count && is_word(c->grammar, c->expected.at[--c->expected.count]))
            word++;
    }
}

void derive_from_analysis(model *m, sentence_id id, const parse_result *analysis, region *scratch)
{
    if (analysis->full && !analysis->guess_count) {
        model_derive(m, id, analysis->pieces->tree);
        return;
    }
    const symbol_id *words = m->sentences.at[id].words;
    const parse_piece *pieces = analysis->pieces;
    completion c = {.memory = scratch, .grammar = m->grammar, .guesses = analysis->guesses};
    if (!analysis_is_whole(analysis)) {
        for (uint32_t i = 0; i < analysis->piece_count; i++)
            vec_push(scratch, &c.expected,
                     pieces[i].tree.length ? pieces[i].symbol : words[pieces[i].start]);
        vec_push(scratch, &c.tree,
                 grammar_rule(m->grammar, START_SYMBOL, c.expected.at, analysis->piece_count));
    }
    for (uint32_t i = 0; i < analysis->piece_count; i++)
        append_piece(&c, &pieces[i], words);
    model_derive(m, id, derivation_of(&c.tree));
    vec_free(&c.tree);
    vec_free(&c.expected);
}

parse_result copy_analysis(region *memory, parse_result analysis)
{
    parse_piece *pieces = NEW(memory, parse_piece, analysis.piece_count);
    for (uint32_t i = 0; i < analysis.piece_count; i++) {
        pieces[i] = analysis.pieces[i];
        pieces[i].tree.rules =
            region_copy(memory, pieces[i].tree.rules, pieces[i].tree.length * sizeof(rule_id));
    }
    analysis.pieces = pieces;
    analysis.guesses =
        region_copy(memory, analysis.guesses, analysis.guess_count * sizeof(symbol_id));
    return analysis;
}
