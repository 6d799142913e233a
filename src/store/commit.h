/* Writes a revision as the next version: whatever differs from its stored state, and no more. */
#ifndef STORE_COMMIT_H
#define STORE_COMMIT_H

#include "learn/method.h"
#include "store/readings.h"
#include "store/working_set.h"

typedef struct {
    sentence_id sentence;
    double bits;
} surprise;

/* How new a batch was to the grammar before it. */
typedef struct {
    int64_t unknown_words, unknown_tokens;
    int64_t measured_sentences, measured_tokens; /* the sample, on which the rest is based */
    int64_t unparsed_sentences;
    double bits;
    VEC(surprise) surprises; /* the most surprising first */
} novelty;

typedef struct {
    const char *action; /* as in the view `versions` */
    const method *learner;
    gs_version_label label;
    unsigned threads;
    const intake *batch; /* NULL if no sentences come in */
    const intake *recut; /* NULL unless the corpus was cut anew */
} version_facts;

/* Returns the version's number. It lasts once store_write has committed. */
int64_t store_commit(working_set *set, const version_facts *facts);
/* Completes the version that store_commit has just written for a batch. */
void store_commit_novelty(const working_set *set, const novelty *news);

#endif
