/* Nested random samples of a model's sentences. Arrivals are drawn, not distinct sentences, so a
 * sample's counts are those of a smaller corpus. */
#ifndef LEARN_SEARCH_SAMPLE_H
#define LEARN_SEARCH_SAMPLE_H

#include "grammar/model.h"

/* Longer sentences are parsed but not searched, as some steps are quadratic in their length. */
enum { LONGEST_SEARCHED = 256 };

typedef struct {
    sentence_id id;
    double entry; /* the share of all arrivals at which its first one is drawn */
} draw;

typedef VEC(draw) draw_list;

/* The sentences that have a count and can be searched, in the order in which they enter. */
draw_list sample_order(region *memory, const model *m, uint64_t seed);
/* How many draws hold about this many tokens; all, if few would be left over. */
size_t sample_size(const draw_list *order, const model *m, int64_t tokens);
/* The count of draw `index` in the sample of the first `size`. */
int64_t sample_count(const draw_list *order, const model *m, size_t size, size_t index);

#endif
