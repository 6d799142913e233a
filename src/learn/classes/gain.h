/* The inner loop of clustering: one piece of evidence against every class at once. */
#ifndef LEARN_CLASSES_GAIN_H
#define LEARN_CLASSES_GAIN_H

#include "base/region.h"

/* The padded length of a row with a place for each class. */
size_t gain_width(size_t classes);
float *gain_rows(region *memory, size_t rows, size_t width, float filling);

/* Adds to each score `weight` times the growth of x log2(x / e) as x goes from the class's count
 * up by `added`. The error is below `added` / 20. */
void gain_add(float *scores, const float *counts, size_t width, float added, float weight);
/* Adds to each score `weight` times log2 of the class's count. */
void gain_add_log(float *scores, const float *counts, size_t width, float weight);

#endif
