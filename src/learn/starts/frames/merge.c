/* Each round estimates the gain of every pair that shares a neighbour, and tries the best. */
#include <math.h>

#include "learn/starts/frames/change.h"
#include "learn/starts/frames/moves.h"

typedef struct {
    uint32_t id, count;
} counted;

typedef VEC(counted) counted_list;

typedef struct {
    counted_list successors, predecessors, fillers;
    state_id merged_into;
    bool grown; /* in this round, so its lists are out of date */
} profile;

/* What another state shares with the one in hand. */
typedef struct {
    double gain;
    uint32_t successors, predecessors, fillers;
} overlap;

typedef struct {
    double gain;
    state_id kept, gone;
} merge_candidate;

typedef struct {
    region *memory;
    hsmm *h;
    profile *profiles;
    overlap *overlaps;
    VEC(merge_candidate) candidates;
    hsmm_change change;
    table *refused; /* pair -> the sum of its draws when it was tried */
} merger;

static void list_counts(merger *m)
{
    const hsmm *h = m->h;
    uint32_t state_count = h->text->state_count;
    for (profile *p = m->profiles; p < m->profiles + state_count; p++) {
        p->successors.count = p->predecessors.count = p->fillers.count = 0;
        p->grown = false;
    }
    for (state_id from = 0; from < state_count; from++)
        for (state_id to = 0; h->states[from].successors.draws && to < state_count; to++) {
            uint32_t count = hsmm_steps(h, from, to);
            if (!count)
                continue;
            vec_push(m->memory, &m->profiles[from].successors, (counted){to, count});
            vec_push(m->memory, &m->profiles[to].predecessors, (counted){from, count});
        }
    for (filler_id id = 0; id < h->filler_holders.count; id++)
        for_holders (link, h, h->filler_holders.at[id])
            vec_push(m->memory, &m->profiles[link->state].fillers, (counted){id, link->count});
}

static double pooling_gain(hsmm *h, uint32_t a, uint32_t b)
{
    return hsmm_log_gamma(h, a + b) - hsmm_log_gamma(h, a) - hsmm_log_gamma(h, b);
}

static void find_overlaps(merger *m, state_id id)
{
    hsmm *h = m->h;
    const profile *own = &m->profiles[id];
    memset(m->overlaps, 0, h->text->state_count * sizeof *m->overlaps);
    for_each (next, &own->successors) {
        double saved = log((double)h->distinct_steps / h->states[next->id].predecessors);
        for_each (other, &m->profiles[next->id].predecessors) {
            m->overlaps[other->id].gain += pooling_gain(h, next->count, other->count) + saved;
            m->overlaps[other->id].successors++;
        }
    }
    for_each (last, &own->predecessors) {
        double saved = log(h->distinct_steps / (h->states[id].predecessors + 1.0) /
                           restaurant_strength(h->states[last->id].successors));
        for_each (other, &m->profiles[last->id].successors) {
            m->overlaps[other->id].gain += pooling_gain(h, last->count, other->count) + saved;
            m->overlaps[other->id].predecessors++;
        }
    }
    for_each (words, &own->fillers)
        for_holders (other, h, h->filler_holders.at[words->id]) {
            m->overlaps[other->state].gain +=
                pooling_gain(h, words->count, other->count) +
                SPELLED_WORD_COST * h->text->fillers.at[words->id].length;
            m->overlaps[other->state].fillers++;
        }
}

static double pooled_score(restaurant a, restaurant b, uint32_t shared)
{
    return restaurant_score((restaurant){a.draws + b.draws, a.distinct + b.distinct - shared}) -
           restaurant_score(a) - restaurant_score(b);
}

/* It leaves out how the two spell their fillers. */
static double estimate_gain(merger *m, state_id a, state_id b)
{
    const overlap *shared = &m->overlaps[b];
    const hsmm_state *left = &m->h->states[a], *right = &m->h->states[b];
    uint32_t all = left->predecessors + right->predecessors;
    double steps = pooled_score(left->successors, right->successors, shared->successors) +
                   pooling_gain(m->h, left->predecessors, right->predecessors) -
                   shared->predecessors * log(all / (left->predecessors + 1.0));
    return steps + shared->gain + pooled_score(left->fillers, right->fillers, shared->fillers);
}

static bool may_go_into(const hsmm *h, state_id gone, state_id kept)
{
    const hsmm_state *from = &h->states[gone], *into = &h->states[kept];
    if (kept == EDGE_STATE || !serves_kind(h, kept, from->kind) || into->named ||
        !into->fillers.draws)
        return false;
    return into->kept || pair_key(from->fillers.draws, gone) < pair_key(into->fillers.draws, kept);
}

static int best_first(const void *left, const void *right)
{
    const merge_candidate *a = left, *b = right;
    return a->gain != b->gain ? ORDER(b->gain, a->gain)
                              : ORDER(pair_key(a->kept, a->gone), pair_key(b->kept, b->gone));
}

/* Returns the gain, and keeps the merge if that is above `least_gain`. */
static double try_merge(merger *m, state_id kept, state_id gone, double least_gain)
{
    hsmm *h = m->h;
    for (state_id other = 0; other < h->text->state_count; other++) {
        int32_t out = (int32_t)hsmm_steps(h, gone, other);
        int32_t in = other == gone ? 0 : (int32_t)hsmm_steps(h, other, gone);
        if (out) {
            change_step(&m->change, gone, other, -out);
            change_step(&m->change, kept, other == gone ? kept : other, out);
        }
        if (in) {
            change_step(&m->change, other, gone, -in);
            change_step(&m->change, other, kept, in);
        }
    }
    for_each (words, &m->profiles[gone].fillers) {
        change_filler(&m->change, gone, words->id, -(int32_t)words->count);
        change_filler(&m->change, kept, words->id, (int32_t)words->count);
    }
    return change_end(&m->change, least_gain);
}

/* Adds the state's best partner, of the few with the best estimates. */
static void propose(merger *m, state_id gone)
{
    hsmm *h = m->h;
    size_t first = m->candidates.count;
    find_overlaps(m, gone);
    for (state_id kept = 0; kept < h->text->state_count; kept++) {
        const overlap *shared = &m->overlaps[kept];
        if ((shared->successors > 0) + (shared->predecessors > 0) + (shared->fillers > 0) < 2 ||
            !may_go_into(h, gone, kept))
            continue;
        double gain = estimate_gain(m, gone, kept);
        if (gain > -ESTIMATE_SLACK - h->states[gone].fillers.distinct)
            vec_push(m->memory, &m->candidates, (merge_candidate){gain, kept, gone});
    }
    size_t count = m->candidates.count - first;
    if (!count)
        return;
    qsort(m->candidates.at + first, count, sizeof *m->candidates.at, best_first);
    merge_candidate best = {0};
    for (size_t i = 0; i < MIN(count, MERGES_TRIED); i++) {
        state_id kept = m->candidates.at[first + i].kept;
        int64_t draws = h->states[kept].fillers.draws + h->states[gone].fillers.draws;
        if (table_get(m->refused, pair_key(kept, gone), 0) == draws)
            continue;
        double gain = try_merge(m, kept, gone, INFINITY);
        if (gain <= 0)
            *table_at(m->refused, pair_key(kept, gone)) = draws;
        if (gain > best.gain)
            best = (merge_candidate){gain, kept, gone};
    }
    m->candidates.count = first;
    if (best.gain > 0)
        vec_push(m->memory, &m->candidates, best);
}

static bool merge_round(merger *m)
{
    list_counts(m);
    m->candidates.count = 0;
    for (state_id id = EDGE_STATE + 1; id < m->h->text->state_count; id++) {
        if (m->h->states[id].fillers.draws && !m->h->states[id].kept)
            propose(m, id);
        region_poll(m->memory);
    }
    vec_sort(&m->candidates, best_first);
    bool merged = false;
    for_each (pair, &m->candidates) {
        profile *kept = &m->profiles[pair->kept], *gone = &m->profiles[pair->gone];
        double least_gain = pair->gain / 2;
        if (kept->merged_into || gone->grown ||
            try_merge(m, pair->kept, pair->gone, least_gain) <= least_gain)
            continue;
        gone->merged_into = pair->kept;
        merged = kept->grown = true;
    }
    return merged;
}

void merge_states(hsmm *h)
{
    region *memory = region_child(h->memory);
    merger m = {.memory = memory,
                .h = h,
                .profiles = NEW(memory, profile, h->text->state_count),
                .overlaps = NEW(memory, overlap, h->text->state_count),
                .change = change_begin(memory, h),
                .refused = table_new(memory)};
    while (merge_round(&m))
        ;
    for_each (token, &h->text->tokens)
        while (m.profiles[token->state].merged_into)
            token->state = m.profiles[token->state].merged_into;
    region_close(memory);
}
