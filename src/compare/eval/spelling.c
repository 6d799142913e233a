/* A gold standard need not spell its words as the store does. */
#include "compare/eval/eval.h"

static spelling_list tokens_of(const evaluation *eval, tokeniser *splitter, const char *text)
{
    region *scratch = region_child(eval->memory);
    const batch *read = batch_of_text(scratch, text, strlen(text), splitter);
    spelling_list tokens = {0};
    for_each (token, &read->tokens)
        vec_push(eval->memory, &tokens,
                 region_copy(eval->memory, interner_bytes(read->words, *token),
                             interner_size(read->words, *token)));
    region_close(scratch);
    return tokens;
}

static bool all_known(const evaluation *eval, const spelling_list *tokens)
{
    for_each (token, tokens)
        if (learned_word(eval, *token) == ID_NONE)
            return false;
    return true;
}

static const char *unescaped(region *memory, const char *word)
{
    text_buffer text = {0};
    while (*word) {
        bool left = strncmp(word, "-LRB-", 5) == 0, right = strncmp(word, "-RRB-", 5) == 0;
        vec_push(memory, &text, left ? '(' : right ? ')' : *word);
        word += left || right ? 5 : 1;
    }
    vec_push(memory, &text, '\0');
    return text.at;
}

spelling_list tokens_of_gold_word(const evaluation *eval, const char *word)
{
    const char *plain = unescaped(eval->memory, word);
    spelling_list usual = tokens_of(eval, eval->splitter, plain);
    if (all_known(eval, &usual))
        return usual;
    spelling_list whole = {0};
    vec_push(eval->memory, &whole, word);
    const spelling_list others[] = {whole, tokens_of(eval, eval->folder, plain),
                                    tokens_of(eval, eval->splitter, word),
                                    tokens_of(eval, eval->folder, word)};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (all_known(eval, &others[i]))
            return others[i];
    return usual;
}
