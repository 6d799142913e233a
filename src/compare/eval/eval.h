/* Scores a version against a gold standard. Each function returns its measures as a JSON object
 * that nothing owns yet, or NULL for want of memory. docs/eval.md gives the conventions. */
#ifndef COMPARE_EVAL_EVAL_H
#define COMPARE_EVAL_EVAL_H

#include "base/json.h"
#include "base/random.h"
#include "grammar/parser.h"
#include "text/batch.h"
#include "text/treebank.h"

typedef struct {
    region *memory;
    gs_store *store;
    int64_t version;
    const grammar *learned; /* its language, to parse with */
    const grammar *drawn;   /* the same to draw from; only with a gold grammar */
    int64_t rules;          /* as stored */
    tokeniser *splitter;    /* the store's */
    tokeniser *folder;      /* the same, in lower case */
    uint64_t seed;
} evaluation;

json_t *eval_grammar(const evaluation *eval, const grammar *gold);
json_t *eval_trees(const evaluation *eval, const treebank *gold);
/* `class_of` is by symbol of the learned grammar. */
json_t *eval_tags(const evaluation *eval, const treebank *gold, const symbol_id *class_of);
json_t *eval_sentences(const evaluation *eval, const batch *input);

typedef VEC(const char *) spelling_list;

/* The tokens that a gold standard's word stands for in this store. */
spelling_list tokens_of_gold_word(const evaluation *eval, const char *word);

static inline symbol_id learned_word(const evaluation *eval, const char *text)
{
    return grammar_find_word(eval->learned, text, strlen(text));
}

#endif
