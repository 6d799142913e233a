/* The features of sentences, such as rules and words, whose rate differs between two samples by
 * more than chance. docs/compare.md states the test. */
#ifndef COMPARE_DRIFT_H
#define COMPARE_DRIFT_H

#include "base/vec.h"
#include "compare/statistics.h"

/* The chance of reporting anything when both samples come from one source. */
#define DRIFT_LEVEL 0.01

/* A distinct sentence of the samples. */
typedef struct {
    id_list features;     /* in any order, and with repeats */
    int64_t count[SIDES]; /* times that it was drawn */
} specimen;

typedef VEC(specimen) specimen_list;

typedef struct {
    uint32_t feature;
    proportions sentences; /* those that have the feature, out of all */
    double log_p;          /* corrected for the number of tests */
    id_list specimens;     /* the places in the list of those that have it */
    bool echo;             /* a stronger shift concerns much the same sentences */
} shift;

typedef struct {
    int64_t sampled[SIDES];
    size_t tests;
    VEC(shift) shifts; /* strongest first */
} drift;

/* `choice_of` has an entry for each feature: the choice in which it is one option, as a rule is of
 * its head, or ID_NONE. Choices lie below `choice_count`. */
drift drift_between(region *memory, const specimen_list *samples, const id_list *choice_of,
                    size_t choice_count);
void drift_mark_echoes(region *memory, const specimen_list *samples, drift *found);

#endif
