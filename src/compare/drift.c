#include "compare/drift.h"

#include <math.h>

/* Rarer features cannot reach the level with samples of like size, and would only tax the rest. */
enum { FEWEST_USERS = 5 };
/* A shift echoes one of this many strongest when each has this much of the other's sentences. */
enum { ECHOES_CHECKED = 100 };
static const double ECHO_SHARE = 0.8;
/* For bursts of geometric size, E[size²] / E[size] is within this multiple of the median size. */
static const double BURST_PER_MEDIAN = 3;

typedef struct {
    region *memory;
    const specimen_list *samples;
    const id_list *choice_of;
    id_list *users;             /* by feature: the specimens that have it */
    int64_t (*choosers)[SIDES]; /* by choice: the draws that make it */
    int64_t sampled[SIDES];
    double after_share;   /* of all draws */
    double scatter;       /* Pearson's X² of the distinct sentences against the sides */
    double longest_burst; /* the most that repetition could inflate a variance */
} survey;

static double draws(const specimen *s)
{
    return (double)(s->count[BEFORE] + s->count[AFTER]);
}

static void add_counts(int64_t sum[SIDES], const specimen *s)
{
    sum[BEFORE] += s->count[BEFORE];
    sum[AFTER] += s->count[AFTER];
}

/* A sentence counts once for a feature or a choice, however often it has it. */
static void index_users(survey *all, size_t choice_count)
{
    uint32_t *counted = NEW(all->memory, uint32_t, choice_count);
    for (uint32_t id = 0; id < all->samples->count; id++) {
        const specimen *s = &all->samples->at[id];
        add_counts(all->sampled, s);
        for_each (feature, &s->features) {
            id_list *users = &all->users[*feature];
            uint32_t choice = all->choice_of->at[*feature];
            if (!users->count || vec_last(users) != id)
                vec_push(all->memory, users, id);
            if (choice != ID_NONE && counted[choice] != id + 1) {
                add_counts(all->choosers[choice], s);
                counted[choice] = id + 1;
            }
        }
    }
}

/* The squared distance of a group's later draws from their expected number, in variances. */
static double pearson_term(const survey *all, int64_t before, int64_t after)
{
    double total = (double)(before + after), excess = (double)after - total * all->after_share;
    return total > 0 ? excess * excess / (total * all->after_share * (1 - all->after_share)) : 0;
}

static int smallest_first(const void *left, const void *right)
{
    return ORDER(*(const double *)left, *(const double *)right);
}

static void measure_repetition(survey *all)
{
    VEC(double) sizes = {0};
    all->after_share = share(all->sampled[AFTER], all->sampled[BEFORE] + all->sampled[AFTER]);
    for_each (s, all->samples) {
        all->scatter += pearson_term(all, s->count[BEFORE], s->count[AFTER]);
        vec_push(all->memory, &sizes, draws(s));
    }
    vec_sort(&sizes, smallest_first);
    all->longest_burst = sizes.count ? BURST_PER_MEDIAN * sizes.at[sizes.count / 2] : 1;
}

/* The scatter of all sentences that the feature's own shift leaves unexplained. Other shifts
 * add to it too, so it is believed only as far as sentences do repeat. */
static double general_dispersion(const survey *all, proportions used)
{
    if (all->samples->count <= 2)
        return 1;
    double explained = pearson_term(all, used.hits[BEFORE], used.hits[AFTER]) +
                       pearson_term(all, used.trials[BEFORE] - used.hits[BEFORE],
                                    used.trials[AFTER] - used.hits[AFTER]);
    return fmin((all->scatter - explained) / (double)(all->samples->count - 2), all->longest_burst);
}

/* The factor by which repeated sentences inflate the variance of a feature's count. The sandwich
 * estimate over its own sentences sees a few large bursts that the general one would not. Neither
 * can exceed what it would be if each of its sentences had come in a single burst. */
static double design_effect(const survey *all, const id_list *users, proportions used)
{
    int64_t total = used.hits[BEFORE] + used.hits[AFTER];
    double own_share = share(used.hits[AFTER], total), squares = 0, bursts = 0;
    for_each (id, users) {
        const specimen *s = &all->samples->at[*id];
        double excess = (double)s->count[AFTER] - draws(s) * own_share;
        squares += excess * excess;
        bursts += draws(s) * draws(s);
    }
    double own = squares / ((double)total * all->after_share * (1 - all->after_share));
    return fmax(1, fmin(fmax(own, general_dispersion(all, used)), bursts / (double)total));
}

/* An option must shift the same way among all sentences and among those that make its choice. The
 * first clears a rule whose siblings shifted; the second, one whose parent did. */
static double shift_log_p(const survey *all, uint32_t id, proportions used)
{
    proportions chosen = used;
    if (all->choice_of->at[id] != ID_NONE)
        memcpy(chosen.trials, all->choosers[all->choice_of->at[id]], sizeof chosen.trials);
    if (higher_side(used) != higher_side(chosen))
        return 0;
    double effect = design_effect(all, &all->users[id], used);
    return fmax(fisher_log_p(deflated(used, effect)), fisher_log_p(deflated(chosen, effect)));
}

static int strongest_first(const void *left, const void *right)
{
    const shift *a = left, *b = right;
    return a->log_p != b->log_p ? ORDER(a->log_p, b->log_p) : ORDER(a->feature, b->feature);
}

static void test_features(const survey *all, drift *found)
{
    for (uint32_t id = 0; id < all->choice_of->count; id++) {
        proportions used = {.trials = {all->sampled[BEFORE], all->sampled[AFTER]}};
        for_each (user, &all->users[id])
            add_counts(used.hits, &all->samples->at[*user]);
        if (used.hits[BEFORE] + used.hits[AFTER] >= FEWEST_USERS)
            vec_push(all->memory, &found->shifts,
                     (shift){id, used, shift_log_p(all, id, used), all->users[id], false});
    }
    found->tests = found->shifts.count;
    vec_sort(&found->shifts, strongest_first);
}

/* Holm's step-down correction. */
static void keep_significant(drift *found)
{
    double corrected = -INFINITY;
    size_t kept = 0;
    for_each (candidate, &found->shifts) {
        corrected = fmax(corrected, candidate->log_p + log((double)(found->tests - kept)));
        if (corrected > log(DRIFT_LEVEL))
            break;
        candidate->log_p = corrected;
        kept++;
    }
    found->shifts.count = kept;
}

static bool echoes(const specimen_list *samples, const shift *weaker, const shift *stronger,
                   const bool *in_weaker)
{
    side high = higher_side(weaker->sentences);
    int64_t own = weaker->sentences.hits[high], other = stronger->sentences.hits[high], shared = 0;
    if (high != higher_side(stronger->sentences) ||
        share(MIN(own, other), MAX(own, other)) < ECHO_SHARE)
        return false;
    for_each (id, &stronger->specimens)
        shared += in_weaker[*id] ? samples->at[*id].count[high] : 0;
    return share(shared, MAX(own, other)) >= ECHO_SHARE;
}

void drift_mark_echoes(region *memory, const specimen_list *samples, drift *found)
{
    bool *marked = NEW(memory, bool, samples->count);
    for (size_t i = 0; i < found->shifts.count; i++) {
        shift *change = &found->shifts.at[i];
        for_each (id, &change->specimens)
            marked[*id] = true;
        for (size_t j = 0; j < MIN(i, ECHOES_CHECKED) && !change->echo; j++)
            change->echo = echoes(samples, change, &found->shifts.at[j], marked);
        for_each (id, &change->specimens)
            marked[*id] = false;
    }
}

drift drift_between(region *memory, const specimen_list *samples, const id_list *choice_of,
                    size_t choice_count)
{
    survey all = {.memory = memory,
                  .samples = samples,
                  .choice_of = choice_of,
                  .users = NEW(memory, id_list, choice_of->count),
                  .choosers = region_alloc(memory, choice_count, sizeof *all.choosers)};
    index_users(&all, choice_count);
    drift found = {.sampled = {all.sampled[BEFORE], all.sampled[AFTER]}};
    if (found.sampled[BEFORE] && found.sampled[AFTER]) {
        measure_repetition(&all);
        test_features(&all, &found);
        keep_significant(&found);
    }
    return found;
}
