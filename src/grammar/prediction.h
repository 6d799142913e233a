/* The spelling of sentences, and with it the bits of any sentence.
 *
 * The next word is predicted from the three before it, and where those say little, from the tags
 * that they may have: the types predict a tag, and the tag a word. A word that a tag has not had is
 * any word of the corpus, or is spelled by its characters. A sentence is drawn either from the
 * language or from this model, so the probabilities of all sentences sum to at most 1. */
#ifndef GRAMMAR_PREDICTION_H
#define GRAMMAR_PREDICTION_H

#include "base/random.h"
#include "grammar/ngrams.h"

typedef struct predictor predictor;

/* Where the counts come from. Words go by their ids in the store. */
typedef struct {
    void *source;
    /* Valid until the next call. */
    const gram_row *(*row)(void *source, gram_family family, gram_symbol last);
    /* Lets any thread call `row` for it later. */
    void (*fetch)(void *source, gram_family family, gram_symbol last);
    /* ID_NONE if there is no such word. */
    uint32_t (*word_id)(void *source, const char *text);
    const char *(*word_text)(void *source, uint32_t id);
    int64_t rules;            /* in the grammar */
    double granted_sentences; /* the prior of S, which written rules have */
} gram_source;

/* These three call the source. `without_types` gives every word one tag, to measure what the types
 * are worth. */
predictor *predictor_new(region *memory, gram_source counts, bool without_types);
/* Reads what it takes to predict a word and from it, and returns its symbol; ID_NONE if it is not
 * in the corpus. */
gram_symbol predictor_read_word(predictor *p, const char *text);
void predictor_read_all(predictor *p);
/* For predicting only the sentences that are read, word by word, between these two calls. Reading
 * then only fetches rows, and the second call, which any one thread may make, does the rest. */
void predictor_defer(predictor *p);
void predictor_catch_up(predictor *p);

/* A sentence's bits. Its words must have been read; threads may share `p` while none is. The last
 * argument is the bits of its derivation by rules alone, or INFINITY if it has none. */
double predictor_bits(const predictor *p, const gram_symbol *words, const char *const *spellings,
                      uint32_t length, double derivation_bits);

/* The share of sentences that are drawn from the language. */
double predictor_language_share(const predictor *p);
/* Replaces `words` with a sentence drawn from the spelling. New words go in `memory`. False if it
 * is empty or passes `max_length`. Everything must have been read. */
typedef VEC(const char *) text_list;
bool predictor_draw(const predictor *p, uint32_t max_length, random_source *random, region *memory,
                    text_list *words);

#endif
