/* Walks the values of stored log lines, without putting the lines together. */
#ifndef STORE_VALUES_H
#define STORE_VALUES_H

#include "base/slice.h"

typedef struct {
    uint32_t sentence;   /* whose tokens they stand for; ID_NONE if the arrival has no values */
    VEC(slice) by_token; /* with NULL where a token has none, or it is the line's own time */
} line_values;

typedef struct value_reader value_reader;

value_reader *values_open(gs_store *store, region *memory);
/* Begins a walk over arrivals, which must all exist. */
void values_between(value_reader *in, int64_t first, int64_t last);
/* Valid until the next call. */
const line_values *values_next(value_reader *in);

#endif
