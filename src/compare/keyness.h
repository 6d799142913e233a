/* Finds the features of sentences, such as words and rules, whose rate differs between groups of
 * sentences by more than chance. docs/compare.md states the test. */
#ifndef COMPARE_KEYNESS_H
#define COMPARE_KEYNESS_H

#include "base/vec.h"
#include "compare/statistics.h"

/* Rarer features cannot be significant between groups of like size, and would only tax the rest. */
enum { FEWEST_USES = 5 };

/* Two features that every sentence has, without listing them. */
enum { ALL_TOKENS, ALL_SENTENCES, FIRST_FEATURE };

typedef struct {
    size_t end;      /* of its features in `listed` */
    uint32_t length; /* in tokens */
} feature_row;

/* The features of each distinct sentence, each listed as often as it is to count. */
typedef struct {
    id_list listed;
    VEC(feature_row) rows;
    id_list whole_of; /* by feature: the one among whose uses its rate is taken */
} feature_index;

/* Sentences in the order in which they came. */
typedef struct {
    id_list sentences;    /* rows of the index, with repeats */
    VEC(size_t) run_ends; /* the places at which a source, or an unbroken part of one, ends */
} sentence_order;

/* The groups from `first` to `last` make the left side of a test, and the others the right. */
typedef struct {
    uint32_t first, last;
} group_range;

typedef struct {
    uint32_t feature;
    group_range left;
    proportions counts; /* exact */
    double log_p;
} keyness;

typedef VEC(keyness) keyness_list;

typedef struct {
    keyness_list tests; /* one for each feature that is common enough, in their order */
    size_t block;       /* the sentences in a block */
    bool by_source;     /* the sources were units too */
} keyness_tests;

feature_index feature_index_new(region *memory);
uint32_t feature_add(region *memory, feature_index *index, uint32_t whole);
void feature_end_row(region *memory, feature_index *index, uint32_t length);

/* A row's features, which the index owns. */
static inline id_list features_of(const feature_index *index, uint32_t row)
{
    size_t start = row ? index->rows.at[row - 1].end : 0, count = index->rows.at[row].end - start;
    return (id_list){count ? index->listed.at + start : NULL, count, count};
}

/* With more than two groups, a feature's test is that of the one group, or the first few, that
 * stand out most, and its p allows for that choice. */
keyness_tests keyness_test(region *memory, const feature_index *index, const sentence_order *groups,
                           size_t group_count);
/* Keeps the tests that Benjamini and Hochberg's procedure passes at this false discovery rate,
 * strongest first, with their adjusted p. */
void keyness_keep_significant(keyness_list *tests, double level);

/* Whether two findings rest on much the same sentences, given as ascending rows. */
bool rows_mostly_shared(const id_list *some, const id_list *others);

#endif
