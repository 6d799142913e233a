/* Stretches of a sentence. */
#ifndef COMPARE_SPAN_H
#define COMPARE_SPAN_H

#include "grammar/grammar.h"

/* The tokens from `first` up to, not including, `last`. */
typedef struct {
    uint32_t first, last;
} token_range;

typedef struct {
    symbol_id type;
    token_range tokens;
} span;

typedef VEC(span) span_list;

#endif
