/* The report of `compare`: what is more frequent in some sentences than in others. */
#ifndef COMPARE_CONTRAST_CONTRAST_H
#define COMPARE_CONTRAST_CONTRAST_H

#include "compare/contrast/features.h"

/* A test that came out significant. */
typedef struct {
    const feature_set *set;
    const feature *subject;
    keyness test;
    double log_ratio;           /* to base 2, of the left rate over the right one */
    double effect;              /* the least that its size may be */
    id_list rows;               /* that have it; only for those that a short list might take */
    group_member quoted[SIDES]; /* a count of 0 for a side without it */
    int64_t *uses, *wholes;     /* by group of the trend */
} finding;

typedef VEC(finding) finding_list;

typedef struct {
    const grouping *all;
    size_t compared;    /* the first so many groups are tested */
    size_t first_trend; /* the groups from here on make the trend */
    const char *over;   /* the key that divides them; NULL for no trend */
    size_t limit;       /* of each kind on each side; 0 for none */
} contrast;

/* JSON that the view's region owns. docs/compare.md lists its members. */
json_t *report_contrast(const contrast *asked);

/* Whether the tests, taken together, show a difference (Simes's test). */
bool any_differs(region *memory, const keyness_list *tests);
/* The significant ones among the tests of a set's features, largest effect first. */
finding_list findings_of_kind(region *memory, const feature_set *set, feature_kind kind,
                              const keyness_list *tests);
/* Keeps up to `limit` for each side. */
void keep_first(finding_list *findings, size_t limit);
/* Sets `uses`, by feature. */
void count_group(const feature_set *set, const group *counted, int64_t *uses);

/* ---- wording.c ---- */

void describe_finding(const contrast *asked, const finding *found, json_t *object);

#endif
