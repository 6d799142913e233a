/* The context/expression matrix, sparse and readable by context and by expression. */
#ifndef LEARN_EMILE_MATRIX_H
#define LEARN_EMILE_MATRIX_H

#include "grammar/model.h"

typedef enum { CONTEXT, EXPRESSION, SIDES } side;

/* A pair: the words from `start` up to `end` are the expression, and the rest the context. */
typedef struct {
    sentence_id sentence;
    uint32_t start, end;
} place;

typedef VEC(place) place_list;

/* A context or an expression. */
typedef struct {
    uint32_t *crossings; /* the lines of the other side that it was seen with, in rising order */
    uint32_t degree;     /* their number */
    place witness;
} line;

typedef struct {
    const model *corpus;
    VEC(line) lines[SIDES]; /* those of highest degree first */
    /* Each context's pairs: those of its crossings, in the same order, then those whose expression
     * is too long for the matrix. */
    place_list places;
    size_t *first_place;    /* by context, and one more */
    uint32_t whole_context; /* "(.)"; ID_NONE if no sentence is short enough */
} matrix;

/* A context seen with one expression cannot cluster, and nearly all are such. */
typedef enum { EVERY_CONTEXT = 1, CLUSTERABLE = 2 } least_expressions;

/* Of the sentences that have a count. "(.)" is kept even if it has one expression. */
matrix *matrix_of(region *memory, const model *corpus, const unsigned longest[SIDES],
                  least_expressions least);

/* ID_NONE if `wanted` is not there. */
uint32_t sorted_position(const uint32_t *rising, uint32_t count, uint32_t wanted);

/* The position of `other` among a line's crossings; ID_NONE if they were not seen together. */
static inline uint32_t line_find(const line *own, uint32_t other)
{
    return sorted_position(own->crossings, own->degree, other);
}

/* A hash of the text on one side of a place, so the same in every model. */
uint64_t place_hash(const model *corpus, place where, side which);

static inline side opposite(side which)
{
    return which == CONTEXT ? EXPRESSION : CONTEXT;
}

#endif
