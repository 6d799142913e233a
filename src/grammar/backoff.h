/* One row of n-grams as an interpolated Kneser-Ney model: what follows a symbol, given up to two
 * more before it. Its discounts are estimated from the row's own counts. */
#ifndef GRAMMAR_BACKOFF_H
#define GRAMMAR_BACKOFF_H

#include "base/table.h"
#include "grammar/ngrams.h"

enum { BACKOFF_LEVELS = 3, TABLED_COUNTS = 256 };

typedef struct {
    gram_symbol next;
    float share; /* of its context's probability, after the discount */
} successor;

typedef struct {
    uint64_t history;
    uint32_t first; /* among its level's successors; they end where the next context's begin */
    float spare;    /* the probability left to the level below */
    float mean;     /* the sum over its successors of share times value: see backoff_builder */
} gram_context;

typedef struct {
    VEC(gram_context) contexts; /* in order of history, with one more at the end */
    VEC(successor) successors;  /* each context's in order */
} backoff_level;

typedef struct {
    backoff_level levels[BACKOFF_LEVELS]; /* by the number of symbols before the last */
} backoff;

typedef struct {
    double discounts[BACKOFF_LEVELS]; /* the usual ones, of an n-gram seen once */
    double growth; /* they grow as this power of the count, like a Pitman-Yor process's tables */
} smoothing;

/* Working memory, and optionally a value for each symbol below `symbol_bound`. */
typedef struct {
    region *memory;
    const smoothing *smoothing;
    gram_symbol symbol_bound;
    const float *values;
    int64_t *counts;
    id_list touched;
    uint64_t *touched_bits;       /* zero between uses */
    double tables[TABLED_COUNTS]; /* each count to the power of the growth */
    gram_row made[BACKOFF_LEVELS], kept;
    table *wanted; /* unless NULL, the only pairs (second, last) that will be asked about */
} backoff_builder;

/* `depth` is the number of levels that the row's n-grams have. */
const backoff *backoff_new(region *memory, backoff_builder *builder, const gram_row *row,
                           gram_symbol last, int depth);

/* The contexts that a history has been seen in, the shortest first. */
typedef struct {
    struct {
        const successor *first, *end;
        double weight;
    } seen[BACKOFF_LEVELS];
    int count;
    double spare; /* the probability that they leave to the base distribution */
    double mean;  /* of the values, over the rest */
} backoff_path;

backoff_path backoff_find(const backoff *odds, gram_symbol second, gram_symbol third);
/* Leaves out the base distribution's part. */
double backoff_probability(const backoff_path *path, gram_symbol next);
/* The symbol at `point`, which is in [0, 1); ID_NONE if that falls to the base distribution. */
gram_symbol backoff_draw(const backoff_path *path, double point);

#endif
