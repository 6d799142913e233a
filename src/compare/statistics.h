/* Tests on the counts of two samples. */
#ifndef COMPARE_STATISTICS_H
#define COMPARE_STATISTICS_H

#include <jansson.h>
#include <stdint.h>

typedef enum { LEFT, RIGHT, SIDES, BEFORE = LEFT, AFTER = RIGHT } side;

/* On each side, `hits` out of `trials`. */
typedef struct {
    int64_t hits[SIDES], trials[SIDES];
} proportions;

static inline double share(int64_t part, int64_t whole)
{
    return whole ? (double)part / (double)whole : 0;
}

/* Null where there is nothing to take a share of. */
static inline json_t *json_share(int64_t part, int64_t whole)
{
    return whole ? json_real(share(part, whole)) : json_null();
}

static inline double rate_on(proportions counts, side which)
{
    return share(counts.hits[which], counts.trials[which]);
}

static inline side higher_side(proportions counts)
{
    return rate_on(counts, AFTER) > rate_on(counts, BEFORE) ? AFTER : BEFORE;
}

/* The natural logarithm of the two-sided p of Fisher's exact test: twice the nearer tail. */
double fisher_log_p(proportions counts);
/* The same with half the observed table (Lancaster's mid-p), which is less timid for small counts.
 */
double fisher_log_mid_p(proportions counts);

/* The counts with each cell divided by a design effect, which is at least 1 (Rao and Scott). */
proportions deflated(proportions counts, double design_effect);

#endif
