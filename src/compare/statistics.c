#include "compare/statistics.h"

#include <float.h>
#include <math.h>

static double log_factorial(int64_t n)
{
    int sign;
    return lgamma_r((double)n + 1, &sign);
}

static double log_choose(int64_t n, int64_t k)
{
    return log_factorial(n) - log_factorial(k) - log_factorial(n - k);
}

/* The observed table counts for `own_weight` of its probability. */
static double log_p_of_tail(proportions counts, double own_weight)
{
    if (!counts.trials[BEFORE] || !counts.trials[AFTER])
        return 0;
    side high = higher_side(counts);
    int64_t hits = counts.hits[high], trials = counts.trials[high];
    int64_t other_hits = counts.hits[!high], other_trials = counts.trials[!high];
    double observed = log_choose(trials, hits) + log_choose(other_trials, other_hits) -
                      log_choose(trials + other_trials, hits + other_hits);
    /* Each more extreme table, as a multiple of the observed one. */
    double tail = own_weight;
    for (double term = 1; hits < trials && other_hits > 0 && term > tail * DBL_EPSILON;
         hits++, other_hits--) {
        term *= share(trials - hits, hits + 1) * share(other_hits, other_trials - other_hits + 1);
        tail += term;
    }
    return fmin(0, observed + log(2 * tail));
}

double fisher_log_p(proportions counts)
{
    return log_p_of_tail(counts, 1);
}

double fisher_log_mid_p(proportions counts)
{
    return log_p_of_tail(counts, 0.5);
}

proportions deflated(proportions counts, double design_effect)
{
    proportions fewer;
    for (side which = BEFORE; which < SIDES; which++) {
        double misses = (double)(counts.trials[which] - counts.hits[which]);
        fewer.hits[which] = llround((double)counts.hits[which] / design_effect);
        fewer.trials[which] = fewer.hits[which] + llround(misses / design_effect);
    }
    return fewer;
}
