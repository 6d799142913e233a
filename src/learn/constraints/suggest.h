/* What is most worth a person's look. */
#ifndef LEARN_CONSTRAINTS_SUGGEST_H
#define LEARN_CONSTRAINTS_SUGGEST_H

#include "learn/constraints/correction.h"

typedef struct {
    symbol_id type;
    const symbol_id *words;
    uint32_t length;
    int64_t uses;
    double doubt; /* in bits */
} doubtful_member;

typedef VEC(doubtful_member) doubtful_list;

/* Each gives up to `count`, the best first. The model is whole. */
id_list suggest_sentences(region *memory, model *m, const constraints *taught, size_t count);
doubtful_list suggest_members(region *memory, model *m, const constraints *taught, size_t count);

#endif
