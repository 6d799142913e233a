/* The counts behind the spelling of sentences: n-grams of words, n-grams of their tags, and a
 * lexicon of which word has which tag. A token's tag is the type above it in its derivation, if
 * that has only words there, and else the word itself.
 *
 * Counts come in rows, each with the n-grams that follow one symbol, so that predicting a sentence
 * reads only the rows of its words and their tags. Symbols go by their ids in the store. */
#ifndef GRAMMAR_NGRAMS_H
#define GRAMMAR_NGRAMS_H

#include "grammar/model.h"

/* Twice a word's id, or twice a type's plus 1. No word has the id 0. */
typedef uint32_t gram_symbol;
enum { SENTENCE_EDGE = 0 };

typedef enum { WORD_GRAMS, TAG_GRAMS, LEXICON, GRAM_FAMILIES } gram_family;

/* In the row of `last`: `next` came after `third`, `second`, `last`. Tags have no third. The
 * lexicon is one row, that of the edge, with the word as `second` and its tag as `next`. */
typedef struct {
    gram_symbol second, third, next;
    int64_t count;
} gram;

typedef VEC(gram) gram_row; /* in order of second, third and next, with no count of 0 */

typedef void gram_row_visitor(void *visitor, gram_family family, gram_symbol last,
                              const gram_row *row);

/* Visits, in order, the rows of one family by which these sentences differ from their stored
 * state. Their symbols must have origins. */
void ngrams_count(region *memory, const grammar *g, const sentence *sentences, size_t count,
                  gram_family family, gram_row_visitor *visit, void *visitor);
/* Replaces `sum`, which is neither of the others. */
void ngrams_add(region *memory, const gram_row *a, const gram_row *b, gram_row *sum);

#endif
