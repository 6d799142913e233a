/* The ways to begin. They differ in what they decide first, and so in their mistakes. */
#include <math.h>

#include "base/heap.h"
#include "learn/search/explore.h"
#include "learn/search/pieces.h"

enum {
    /* The first portion of an easy-first start has between one and four times so many tokens. */
    FEWEST_FIRST_TOKENS = 100,
    /* Perturbations are cheap while the portions are small, and early mistakes cost most. */
    PORTION_PATIENCE = 3,
    PORTIONS_PER_BUDGET = 16,
    RARE_MENTIONS = 2,
    MOST_VALUE_MENTIONS = 4 /* of a word that a template may blank for being rare */
};
/* Each doubling of a sentence's count makes it as easy as one of up to so many words fewer. */
static const double MOST_TRUST = 3;
/* Text in which rare values are this share of the words is taken for a log. */
static const double VALUE_SHARE = 0.1;

static bool is_full_of_values(const grammar *g)
{
    double words = 0, values = 0;
    for_each (s, &g->symbols) {
        words += s->is_word && s->counts.mentions;
        values += s->counts.mentions && s->counts.mentions <= RARE_MENTIONS && looks_like_value(s);
    }
    return values > VALUE_SHARE * words;
}

/* Short sentences differ in few places, so they show the types most plainly; and those that come
 * often are not noise. */
static void learn_easy_first(searcher *c)
{
    region *scratch = region_child(c->memory);
    min_heap waiting = {0};
    int64_t *counts = NEW(scratch, int64_t, c->trial->sentences.count);
    double trust = MOST_TRUST * random_fraction(&c->random);
    for (sentence_id id = 0; id < c->trial->sentences.count; id++) {
        const sentence *s = &c->trial->sentences.at[id];
        if ((counts[id] = s->count))
            heap_push(scratch, &waiting, lround(s->length - trust * log2((double)s->count)), id);
        trial_set_count(c->trial, id, 0);
    }
    uint64_t tokens = 0;
    uint64_t portion_end = FEWEST_FIRST_TOKENS + random_below(&c->random, 3 * FEWEST_FIRST_TOKENS);
    while (waiting.count) {
        sentence_id id = heap_pop(&waiting).id;
        trial_set_count(c->trial, id, counts[id]);
        tokens += c->trial->sentences.at[id].length;
        if (tokens < portion_end && waiting.count)
            continue;
        derive_admitted(c);
        descend(c);
        if (waiting.count)
            improve(c, PORTION_PATIENCE, c->budget / PORTIONS_PER_BUDGET);
        portion_end = 2 * tokens;
    }
    region_close(scratch);
}

void start_afresh(searcher *c, start_style style)
{
    for (sentence_id id = 0; id < c->trial->sentences.count; id++)
        model_derive(c->trial, id, (derivation){0});
    searcher_vary_bias(c);
    if (style == START_EASY_FIRST) {
        learn_easy_first(c);
        return;
    }
    derive_admitted(c);
    double coarseness = random_fraction(&c->random);
    if (style != START_CLASSES && is_full_of_values(c->trial->grammar))
        make_templates(c, (uint32_t)(coarseness * (MOST_VALUE_MENTIONS + 1)));
    else if (style != START_PLAIN)
        class_by_neighbours(c, coarseness);
    descend(c);
}
