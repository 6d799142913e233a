#include "learn/method.h"

#include "grammar/score.h"
#include "learn/egrids/egrids.h"
#include "learn/emile/emile.h"
#include "learn/mdl/mdl.h"

/* Relearning costs a pass over the corpus. It is not worth that where what went is a speck in a
 * large one. */
static const double SMALL_CORPUS_TOKENS = 250000, LEAST_TELLING_SHARE = 0.01;

static const method METHODS[] = {
    {"mdl", mdl_learn, score_adaptive},
    {"egrids", egrids_learn, egrids_measure},
    {"emile", emile_learn, score_adaptive},
};

const method *method_named(region *memory, const char *name)
{
    for (size_t i = 0; i < COUNT_OF(METHODS); i++)
        if (!name || strcmp(name, METHODS[i].name) == 0)
            return &METHODS[i];
    region_fail(memory, GS_USAGE, "there is no method '%s'; use mdl, egrids or emile", name);
}

void method_unlearn(const method *learner, region *scratch, revision *next, unsigned threads)
{
    double tokens = (double)next->stored_tokens, gone = (double)revision_lost_tokens(next);
    if (gone == 0 || gone == tokens ||
        (tokens > SMALL_CORPUS_TOKENS && gone < LEAST_TELLING_SHARE * tokens))
        return;
    /* The papers' methods take an imported grammar as their starting point, and would lose it. */
    for_each (s, &next->model->grammar->symbols)
        if (s->counts.prior > 0 && learner->learn != mdl_learn)
            return;
    next->stored.load_all(next->stored.source);
    next->rebuild = true;
    region *learning = region_child(scratch);
    learner->learn(learning, next, &(gs_learn_options){.threads = threads});
    region_close(learning);
}
