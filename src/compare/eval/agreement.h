/* How well proposed brackets and word classes agree with a treebank's. docs/eval.md gives the
 * conventions. */
#ifndef COMPARE_EVAL_AGREEMENT_H
#define COMPARE_EVAL_AGREEMENT_H

#include "text/treebank.h"

typedef struct {
    int64_t sentences, hits, proposed, wanted;
    int64_t bracketed; /* sentences with a gold bracket that counts */
    double sum_of_f1;  /* over those */
} bracket_tally;

/* False for a sentence that is too long to be scored. */
bool brackets_apply(const treebank *gold, const gold_sentence *s);
void brackets_add(region *memory, bracket_tally *tally, const treebank *gold,
                  const gold_sentence *s, const bracket_list *proposed);

typedef struct {
    double many_to_one, v_measure;
    double classless; /* the share of tokens whose class is ID_NONE */
    int64_t tokens, classes;
} class_scores;

/* `class_of` has an entry for each of the treebank's words. ID_NONE is a class like any other. */
class_scores classes_score(region *memory, const treebank *gold, const uint32_t *class_of);

#endif
