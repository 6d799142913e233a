#include "compare/drift.h"

#include <math.h>

enum {
    /* Rarer rules cannot reach the level with samples of like size, and would only tax the rest. */
    FEWEST_USERS = 5,
    /* An example is the commonest sentence, and among equals the nearest to this many words. */
    EXAMPLE_LENGTH = 8
};
/* A shift echoes the stronger ones when they account for this much of its sentences. */
static const double ECHO_SHARE = 0.8;
/* For bursts of geometric size, E[size²] / E[size] is within this multiple of the median size. */
static const double BURST_PER_MEDIAN = 3;

typedef struct {
    region *memory;
    const grammar *g;
    const specimen_list *samples;
    id_list *users;          /* by rule: the specimens that use it */
    proportions *head_users; /* by type; only the hits are kept */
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

/* A sentence counts once for a rule or a type, however often it uses it. */
static void index_users(survey *all)
{
    uint32_t *counted = NEW(all->memory, uint32_t, all->g->symbols.count);
    for (uint32_t id = 0; id < all->samples->count; id++) {
        const specimen *s = &all->samples->at[id];
        add_counts(all->sampled, s);
        for (uint32_t i = 0; i < s->tree.length; i++) {
            id_list *users = &all->users[s->tree.rules[i]];
            symbol_id head = all->g->rules.at[s->tree.rules[i]].head;
            if (!users->count || vec_last(users) != id)
                vec_push(all->memory, users, id);
            if (counted[head] != id + 1)
                add_counts(all->head_users[head].hits, s);
            counted[head] = id + 1;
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

/* The scatter of all sentences that the rule's own shift leaves unexplained. Other rules' shifts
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

/* The sandwich estimate over the rule's own sentences, which sees a few large bursts. */
static double own_dispersion(const survey *all, const id_list *users, proportions used)
{
    int64_t total = used.hits[BEFORE] + used.hits[AFTER];
    double own_share = share(used.hits[AFTER], total), squares = 0;
    for_each (id, users) {
        const specimen *s = &all->samples->at[*id];
        double excess = (double)s->count[AFTER] - draws(s) * own_share;
        squares += excess * excess;
    }
    return squares / ((double)total * all->after_share * (1 - all->after_share));
}

static bool rose(proportions counts)
{
    return rate_on(counts, AFTER) > rate_on(counts, BEFORE);
}

/* A rule must shift the same way among all sentences and among those that use its head. The first
 * clears a rule whose siblings shifted; the second, one whose parent did. */
static double shift_log_p(const survey *all, rule_id id, proportions used)
{
    proportions chosen = used;
    memcpy(chosen.trials, all->head_users[all->g->rules.at[id].head].hits, sizeof chosen.trials);
    if (rose(used) != rose(chosen))
        return 0;
    double effect = fmax(general_dispersion(all, used), own_dispersion(all, &all->users[id], used));
    effect = fmax(1, effect);
    return fmax(fisher_log_p(deflated(used, effect)), fisher_log_p(deflated(chosen, effect)));
}

static int strongest_first(const void *left, const void *right)
{
    const shift *a = left, *b = right;
    return a->log_p != b->log_p ? ORDER(a->log_p, b->log_p) : ORDER(a->rule, b->rule);
}

static void test_rules(const survey *all, region *memory, drift *found)
{
    for (rule_id id = 0; id < all->g->rules.count; id++) {
        proportions used = {.trials = {all->sampled[BEFORE], all->sampled[AFTER]}};
        for_each (user, &all->users[id])
            add_counts(used.hits, &all->samples->at[*user]);
        if (used.hits[BEFORE] + used.hits[AFTER] < FEWEST_USERS)
            continue;
        vec_push(memory, &found->shifts,
                 (shift){.rule = id, .sentences = used, .log_p = shift_log_p(all, id, used)});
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

static bool is_better_example(const specimen *s, const specimen *best, side high)
{
    if (s->count[high] != best->count[high])
        return s->count[high] > best->count[high];
    return abs((int)s->length - EXAMPLE_LENGTH) < abs((int)best->length - EXAMPLE_LENGTH);
}

static void illustrate(const survey *all, drift *found)
{
    const specimen *specimens = all->samples->at;
    /* By side and specimen: the strongest shift toward that side that uses it, counted from 1. */
    uint32_t *claimed = NEW(all->memory, uint32_t, SIDES * all->samples->count);
    int64_t *overlap = NEW(all->memory, int64_t, found->shifts.count + 1);
    for (uint32_t i = 0; i < found->shifts.count; i++) {
        shift *change = &found->shifts.at[i];
        side high = rose(change->sentences) ? AFTER : BEFORE;
        uint32_t *claim = claimed + high * all->samples->count;
        const id_list *users = &all->users[change->rule];
        const specimen *example = &specimens[users->at[0]];
        for_each (id, users) {
            if (is_better_example(&specimens[*id], example, high))
                example = &specimens[*id];
            overlap[claim[*id]] += specimens[*id].count[high];
            if (claim[*id]) {
                int64_t other = found->shifts.at[claim[*id] - 1].sentences.hits[high];
                int64_t larger = MAX(other, change->sentences.hits[high]);
                change->echo |= share(overlap[claim[*id]], larger) >= ECHO_SHARE;
            }
        }
        change->example = example;
        for_each (id, users) {
            overlap[claim[*id]] = 0;
            if (!claim[*id])
                claim[*id] = i + 1;
        }
    }
}

drift drift_between(region *memory, const grammar *g, const specimen_list *samples)
{
    region *scratch = region_child(memory);
    survey all = {.memory = scratch,
                  .g = g,
                  .samples = samples,
                  .users = NEW(scratch, id_list, g->rules.count),
                  .head_users = NEW(scratch, proportions, g->symbols.count)};
    index_users(&all);
    drift found = {.sampled = {all.sampled[BEFORE], all.sampled[AFTER]}};
    if (found.sampled[BEFORE] && found.sampled[AFTER]) {
        measure_repetition(&all);
        test_rules(&all, memory, &found);
        keep_significant(&found);
        illustrate(&all, &found);
    }
    region_close(scratch);
    return found;
}
