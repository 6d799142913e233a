#include "learn/starts/format/syntax.h"

/* The grammars that people write keep brackets in pairs, and name each keyword or mark about once.
 * Names and white space come in many rules. */
static const double UNPAIRED_BITS = 12, KEYWORD_BITS = 4, NUMBER_BITS = 3, NAME_BITS = 1;

static double bits_of_body(const void *context, const symbol_id *body, uint32_t length)
{
    double bits = 0;
    int depth = 0, lowest = 0;
    for (uint32_t i = 0; i < length; i++) {
        const lexeme *l = view_lexeme(context, body[i]);
        if (!l || l->gap)
            continue;
        bits += !l->is_value ? KEYWORD_BITS : l->kind == LEXEME_WORD ? NAME_BITS : NUMBER_BITS;
        depth += l->nesting;
        lowest = MIN(lowest, depth);
    }
    return bits + UNPAIRED_BITS * (depth - 2 * lowest);
}

lexeme_range sample_body(const lexed_corpus *corpus, size_t sample)
{
    const id_list *text = &corpus->texts[sample];
    lexeme_range body = {text->at, text->at + text->count};
    if (text->count > 1) {
        body.first += corpus->lexemes.at[*body.first].gap != GAP_NONE;
        body.end -= corpus->lexemes.at[body.end[-1]].gap != GAP_NONE;
    }
    return body;
}

static symbol_id word_for(region *memory, syntax_view *view, uint32_t id)
{
    const lexeme *l = &view->corpus->lexemes.at[id];
    const char *name = l->is_value ? region_format(memory, "<%c%c>", 'a' + l->kind, 'a' + l->gap)
                                   : region_format(memory, "%u", l->same_as);
    symbol_id word = grammar_word(view->model->grammar, name, strlen(name));
    vec_resize(memory, &view->lexeme_of, view->model->grammar->symbols.count);
    view->lexeme_of.at[word] = id;
    return word;
}

syntax_view *syntax_view_new(region *memory, const lexed_corpus *corpus, gap_kind least_seen)
{
    size_t samples = corpus->samples->sentences.count;
    syntax_view *view = NEW(memory, syntax_view, 1);
    *view = (syntax_view){corpus, least_seen, model_new(memory),
                          .sentence_of = NEW(memory, sentence_id, samples),
                          .prior = {bits_of_body, view}};
    view->model->grammar->body_prior = &view->prior;
    symbol_id *word_of = NEW(memory, symbol_id, corpus->lexemes.count);
    id_list words = {0};
    for (size_t i = 0; i < samples; i++) {
        lexeme_range body = sample_body(corpus, i);
        words.count = 0;
        for (const uint32_t *id = body.first; id < body.end; id++) {
            if (gap_is_hidden(view, &corpus->lexemes.at[*id]) && corpus->texts[i].count > 1)
                continue;
            word_of[*id] = word_of[*id] ? word_of[*id] : word_for(memory, view, *id);
            vec_push(memory, &words, word_of[*id]);
        }
        view->sentence_of[i] = model_add_sentence(view->model, words.at, (uint32_t)words.count, 1);
    }
    return view;
}
