/* A quick sieve for the rules that could take part in parsing some sentences. */
#ifndef GRAMMAR_REACH_H
#define GRAMMAR_REACH_H

#include "grammar/model.h"

typedef struct {
    symbol_id head;
    uint32_t length;
    const symbol_id *body;
    uint32_t id; /* the caller's */
    bool reached;
} rule_shape;

typedef VEC(rule_shape) shape_list;

/* Marks every shape that covers a stretch of one of the sentences in some derivation by the
 * shapes, and as few others as it quickly can. Its passes grow with the depth of derivations. */
void reach_mark(region *memory, const model *m, const id_list *sentences, shape_list *shapes);

#endif
