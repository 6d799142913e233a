/* The ways to begin. They differ in what they decide first, and so in their mistakes. */
#include <math.h>

#include "base/table.h"
#include "learn/mdl/search/explore.h"
#include "learn/mdl/search/pieces.h"

static int by_value(const void *left, const void *right)
{
    return ORDER(*(const uint64_t *)left, *(const uint64_t *)right);
}

/* Short sentences differ in few places, so they show the types most plainly. */
static void learn_shortest_first(climber *c, uint64_t first_tokens)
{
    region *scratch = region_child(c->memory);
    VEC(uint64_t) order = {0};
    int64_t *counts = NEW(scratch, int64_t, c->trial->sentences.count);
    for (sentence_id id = 0; id < c->trial->sentences.count; id++) {
        if (!(counts[id] = c->trial->sentences.at[id].count))
            continue;
        vec_push(scratch, &order, pair_key(c->trial->sentences.at[id].length, id));
        trial_set_count(c->trial, id, 0);
    }
    vec_sort(&order, by_value);
    uint64_t tokens = 0, step_end = first_tokens;
    for_each (next, &order) {
        trial_set_count(c->trial, key_second(*next), counts[key_second(*next)]);
        tokens += key_first(*next);
        if (tokens >= step_end || next == &vec_last(&order)) {
            derive_admitted(c);
            descend(c);
            step_end = 2 * tokens;
        }
    }
    region_close(scratch);
}

static bool is_full_of_values(const grammar *g)
{
    int64_t words = 0, values = 0;
    for_each (s, &g->symbols) {
        words += s->is_word && s->counts.mentions;
        values += s->counts.mentions && s->counts.mentions <= 2 && looks_like_value(s);
    }
    return values > words / 10;
}

void vary_taste(climber *c)
{
    for (int kind = 0; kind < MOVE_KINDS; kind++)
        c->taste.weights[kind] = exp2(3 * (random_fraction(&c->random) - 0.5));
    c->taste.jitter = 0.5;
}

void start_afresh(climber *c, unsigned style)
{
    for (sentence_id id = 0; id < c->trial->sentences.count; id++)
        model_derive(c->trial, id, (derivation){0});
    vary_taste(c);
    if (style % 4 == 1) {
        learn_shortest_first(c, 100 + random_below(&c->random, 300));
        return;
    }
    derive_admitted(c);
    if (style % 4 != 2 && is_full_of_values(c->trial->grammar))
        make_templates(c, style % 5);
    else if (style % 4 != 3)
        class_by_neighbours(c, 2 + 4 * random_fraction(&c->random));
    descend(c);
}
