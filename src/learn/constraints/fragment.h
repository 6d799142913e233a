/* Finds what is wrong with a derivation: a small part of it that the corpus never has, though it
 * would be expected to if the grammar were right.
 *
 * The part is a rule with one or two paths below it, each to a set of rules. One path says that a
 * place never takes some members of its type. Two say that two places must agree. */
#ifndef LEARN_CONSTRAINTS_FRAGMENT_H
#define LEARN_CONSTRAINTS_FRAGMENT_H

#include "grammar/model.h"

enum { LONGEST_PATH = 4, MOST_PATHS = 2 };

/* The child that is number `ordinal`, from 0, among those of its type. */
typedef struct {
    symbol_id type;
    uint32_t ordinal;
} path_step;

typedef struct {
    path_step steps[LONGEST_PATH];
    uint32_t length;
    id_list ends; /* rules of the last step's type */
} rule_path;

typedef struct {
    rule_path paths[MOST_PATHS];
    uint32_t path_count; /* 0 if nothing was found */
    double expected;     /* how often the corpus should have had it */
} fragment;

/* Only rules that are `movable`, by id, end a path. The model must be whole. */
fragment fragment_unseen(region *memory, const model *m, derivation wrong, const bool *movable);

/* Gives new types to the nodes that lie on the fragment's paths, wherever those occur. The rules
 * then tell these nodes apart, and none puts the fragment together. Appends to `twins` each type
 * that was split and its new part, in pairs. */
void fragment_split(region *memory, model *m, const fragment *wrong, id_list *twins);

#endif
