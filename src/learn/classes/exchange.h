/* Clustering by exchange (Kneser and Ney 1993): each item in turn moves to the class under which
 * the text, as class bigrams, is likeliest. Items are words, other symbols, or smaller classes. */
#ifndef LEARN_CLASSES_EXCHANGE_H
#define LEARN_CLASSES_EXCHANGE_H

#include "base/vec.h"

typedef uint16_t class_id;

enum { NO_CLASS = UINT16_MAX };
enum { BEFORE, AFTER, SIDES };
enum { FEATURES = 4, FEATURE_VALUES = 1024 };

/* The neighbours of each item on one side. */
typedef struct {
    uint32_t *first; /* by item, and one more: where its run in the other two starts */
    uint32_t *items;
    uint32_t *counts; /* NULL if each occurrence is listed */
} neighbour_index;

/* What is known of an item beside its neighbours. The members of a class tend to share values. */
typedef struct {
    uint16_t values[FEATURES];
} item_features;

typedef struct {
    const neighbour_index *neighbours; /* by side */
    const item_features *features;     /* by item; may be NULL */
    class_id *class_of;                /* by item; NO_CLASS until it is placed */
    uint32_t classes;
} exchange_task;

typedef struct exchange exchange;

/* Nothing is counted yet. */
exchange *exchange_new(region *memory, exchange_task task);
/* Puts an item that has no class into one, and counts it with its placed neighbours. */
void exchange_put(exchange *e, uint32_t item, class_id cluster);
/* Moves or places an item in the best class from `first` up to `end`. */
void exchange_move(exchange *e, uint32_t item, uint32_t first, uint32_t end);

/* For items that were placed in an earlier text: its bigrams, and their features. */
void exchange_recall_bigram(exchange *e, uint32_t left, uint32_t right, float count);
void exchange_recall_item(exchange *e, uint32_t item);

/* Joining stops at whichever comes first. */
typedef struct {
    uint32_t fewest_classes;
    /* About the bits on neighbours that may be lost for each bit saved in naming classes, as in the
     * deterministic information bottleneck (Strouse and Schwab 2017). At 1 little stays apart. */
    float coarseness;
} joining_limits;

/* Clusters items that have these bigrams, [left * count + right], starting from a class for each.
 * Those before `first` keep theirs. Classes are numbered in the order of their first items. */
class_id *exchange_bigrams(region *memory, const uint32_t *bigrams, uint32_t count, uint32_t first,
                           joining_limits limits);

#endif
