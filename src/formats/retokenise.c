#include "formats/import.h"
#include "text/limits.h"

/* By symbol, what stands for it in `to`. */
static id_list *spell_symbols(region *memory, const grammar *from, grammar *to, tokeniser *splitter)
{
    id_list *spellings = NEW(memory, id_list, from->symbols.count);
    for (symbol_id id = 0; id < from->symbols.count; id++) {
        const char *text = from->symbols.at[id].text;
        if (!is_word(from, id)) {
            symbol_id twin = id == START_SYMBOL ? START_SYMBOL : grammar_new_type(to);
            to->symbols.at[twin].text = text;
            grammar_set_traits(to, twin, from->symbols.at[id].traits);
            vec_push(memory, &spellings[id], twin);
            continue;
        }
        region *scratch = region_child(memory);
        region_poll(scratch);
        const batch *cut = batch_of_text(scratch, text, strlen(text), splitter);
        for_each (token, &cut->tokens)
            vec_push(memory, &spellings[id],
                     grammar_word(to, interner_bytes(cut->words, *token),
                                  interner_size(cut->words, *token)));
        region_close(scratch);
    }
    return spellings;
}

grammar *grammar_retokenised(region *memory, const grammar *written, token_settings tokens)
{
    region *scratch = region_child(memory);
    grammar *to = grammar_new(memory);
    if (strcmp(tokens.tokens, "words") == 0)
        tokens.tokens = "spaces";
    const id_list *spellings = spell_symbols(scratch, written, to, tokeniser_new(scratch, &tokens));
    id_list body = {0};
    for_each (r, &written->rules) {
        body.count = 0;
        for (uint32_t i = 0; i < r->length; i++)
            vec_append(scratch, &body, spellings[r->body[i]].at, spellings[r->body[i]].count);
        if (body.count > MAX_SENTENCE_TOKENS)
            region_fail(memory, GS_INPUT,
                        "a rule of %s is longer than the limit of %d symbols; split it",
                        written->symbols.at[r->head].text, MAX_SENTENCE_TOKENS);
        rule_id twin = grammar_rule(to, spellings[r->head].at[0], body.at, (uint32_t)body.count);
        grammar_count(to, twin, r->frequency, r->prior);
    }
    region_close(scratch);
    return to;
}

static bool yields_token(region *scratch, const char *text, const char *word, tokeniser *splitter)
{
    const batch *cut = batch_of_text(scratch, text, strlen(text), splitter);
    return interner_find(cut->words, word, strlen(word)) != ID_NONE;
}

/* Some words stay whole only within a sentence, as an abbreviation with its full stop. */
const char *grammar_next_uncuttable(region *memory, const grammar *g, tokeniser *splitter,
                                    symbol_id *cursor)
{
    while (++*cursor < g->symbols.count) {
        const char *word = g->symbols.at[*cursor].text;
        if (!is_word(g, *cursor))
            continue;
        region *scratch = region_child(memory);
        bool whole = yields_token(scratch, word, word, splitter) ||
                     yields_token(scratch, region_format(scratch, "x %s x", word), word, splitter);
        region_close(scratch);
        if (!whole)
            return word;
    }
    return NULL;
}
