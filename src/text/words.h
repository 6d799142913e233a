/* Cuts a chunk, which is text without white space, into words and punctuation. */
#ifndef TEXT_WORDS_H
#define TEXT_WORDS_H

#include "text/pattern.h"

typedef struct word_cutter word_cutter;

word_cutter *word_cutter_new(region *memory);
/* Appends the tokens to `tokens`, which grows in `memory`. They cover the chunk. */
void cut_words(word_cutter *cutter, region *memory, slice chunk, stretch_list *tokens);
/* The size of the initial or the short word with no vowel, and its dot, with which the text ends:
 * J., Dr., st., Mrs. Else 0. */
size_t title_size(slice text);

#endif
