/* A rare name in a new place passes for a keyword. The syntax shows what the lexer could not see.
 */
#include "learn/starts/format/syntax.h"

/* The sentence with `name` in place of `word`; NULL if it has none. */
static symbol_id *renamed(region *memory, const sentence *s, symbol_id word, symbol_id name)
{
    symbol_id *words = NULL;
    for (uint32_t at = 0; at < s->length; at++)
        if (s->words[at] == word) {
            words = words ? words : region_copy(memory, s->words, s->length * sizeof *words);
            words[at] = name;
        }
    return words;
}

/* Whether all the sentences parse when renamed. With `for_good`, they stay so. */
static bool rename_in_sentences(searcher *c, chart *ch, symbol_id word, symbol_id name,
                                bool for_good)
{
    for_each (s, &c->trial->sentences) {
        symbol_id *words = renamed(c->memory, s, word, name);
        if (!words)
            continue;
        parse_result result =
            searcher_parse(c, ch, START_SYMBOL, (phrase){words, s->length}, ID_NONE);
        if (!result.full)
            return false;
        if (for_good) {
            s->words = words;
            model_derive(c->trial, (sentence_id)(s - c->trial->sentences.at), result.pieces->tree);
        }
    }
    return true;
}

static bool could_be(const lexeme *keyword, const lexeme *value)
{
    return keyword->is_doubtful && !keyword->is_value && value->is_value && !value->is_doubtful &&
           keyword->kind == value->kind && keyword->sort == value->sort;
}

void demote_keywords(searcher *c, const syntax_view *view)
{
    chart *ch = searcher_chart(c, c->trial->grammar, c->memory);
    for (symbol_id word = START_SYMBOL + 1; word < view->lexeme_of.count; word++)
        for (symbol_id name = START_SYMBOL + 1; name < view->lexeme_of.count; name++) {
            const lexeme *l = view_lexeme(view, word);
            if (!could_be(l, view_lexeme(view, name)) ||
                !rename_in_sentences(c, ch, word, name, false))
                continue;
            rename_in_sentences(c, ch, word, name, true);
            for_each (each, &view->corpus->lexemes)
                each->is_value |= each->same_as == l->same_as;
        }
}
