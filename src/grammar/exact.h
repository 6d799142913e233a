/* Words that stand for exact text. No word holds white space, so a run of it is written in
 * pictures: ␣ for a space, ⇥ a tab, ↵ a line feed, ␍ a carriage return. A picture that the text
 * itself holds is a word of its own, after a backslash. */
#ifndef GRAMMAR_EXACT_H
#define GRAMMAR_EXACT_H

#include "grammar/grammar.h"

/* Whether a store's token setting keeps white space. Accepts NULL. */
static inline bool tokens_are_exact(const char *tokens)
{
    return tokens && strcmp(tokens, "code") == 0;
}

typedef enum { WORD_OF_LETTERS, WORD_OF_SPACE, WORD_OF_A_MARK } word_kind;

/* Characters of the first two kinds join into runs. Letters include digits and '_'. */
word_kind kind_of_character(int32_t character);
word_kind kind_of_word(const char *word);

/* Reads the character of the text that `*word` stands for, and moves past it. 0 at the end. */
int32_t exact_next(const char **word);
/* Appends the word for one token of text, or the text of one word. No zero byte follows. */
void append_exact_word(region *memory, const char *token, size_t size, text_buffer *word);
void append_exact_text(region *memory, const char *word, text_buffer *text);

#endif
