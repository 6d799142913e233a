/* Puts a type in place of its expressions, inside the rules of any type. */
#ifndef LEARN_EMILE_SUBSTITUTE_H
#define LEARN_EMILE_SUBSTITUTE_H

#include "learn/emile/forms.h"

/* One way in which the grammar now spells some of a block's expressions. */
typedef struct {
    phrase body;
    int64_t weight; /* the block's primary pairs that read so */
    bool shared;    /* one of them has an expression that is not characteristic */
} spelling;

typedef struct {
    VEC(spelling) spellings;
    int64_t weight;   /* of them all */
    unsigned support; /* the percentage of it that must be seen between two neighbours */
    symbol_id type;   /* ID_NONE until it is first substituted */
    int64_t *budget;  /* the rules that may still be searched; NULL for no limit */
} substitution;

typedef VEC(site) site_list;

/* Where the spellings stand inside longer bodies. None if the search would break the budget. */
site_list find_sites(region *memory, grammar *g, const substitution *wanted);

/* A characteristic expression is replaced wherever it stands. Any other may be of another type
 * there, so it is replaced only between neighbours that have the support. Does nothing, and returns
 * false, if there is no such place or the grammar would grow. */
bool substitute(region *memory, grammar *g, forms *sentences, substitution *wanted);

#endif
