/* A gold standard need not spell its words as the store does. */
#include "compare/eval/eval.h"

static spelling_list tokens_of(const examination *exam, tokeniser *splitter, const char *text)
{
    region *scratch = region_child(exam->memory);
    const batch *read = batch_of_text(scratch, text, strlen(text), splitter);
    spelling_list tokens = {0};
    for_each (token, &read->tokens)
        vec_push(exam->memory, &tokens,
                 region_copy(exam->memory, interner_bytes(read->words, *token),
                             interner_size(read->words, *token)));
    region_close(scratch);
    return tokens;
}

static bool all_known(const examination *exam, const spelling_list *tokens)
{
    for_each (token, tokens)
        if (learned_word(exam, *token) == ID_NONE)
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

spelling_list tokens_of_gold_word(const examination *exam, const char *word)
{
    const char *plain = unescaped(exam->memory, word);
    spelling_list usual = tokens_of(exam, exam->splitter, plain);
    if (all_known(exam, &usual))
        return usual;
    spelling_list whole = {0};
    vec_push(exam->memory, &whole, word);
    const spelling_list others[] = {whole, tokens_of(exam, exam->folder, plain),
                                    tokens_of(exam, exam->splitter, word),
                                    tokens_of(exam, exam->folder, word)};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (all_known(exam, &others[i]))
            return others[i];
    return usual;
}
