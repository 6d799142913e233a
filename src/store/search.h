/* Narrows a search to the sentences that may have a word or a type. Ids are stored ids. */
#ifndef STORE_SEARCH_H
#define STORE_SEARCH_H

#include "store/excerpt.h"

/* In the newest corpus, repeats counted. */
int64_t search_word_frequency(const excerpt *part, const char *word);
/* Each gives, in any order and perhaps with repeats, at least the version's sentences that have it.
 */
id_list search_word(const excerpt *part, const char *word);
/* False, and no sentences, where reading them all would be as quick. */
bool search_type(excerpt *part, symbol_id type, id_list *found);
id_list search_all(const excerpt *part);

typedef struct sentence_texts sentence_texts;

sentence_texts *sentence_texts_open(const excerpt *part);
/* Its tokens, joined by spaces. Valid until the next call. */
const char *sentence_text(sentence_texts *texts, uint32_t stored);

#endif
