/* EMILE (Adriaans, Trautwein and Vervoort, 2000): types are blocks in the matrix of contexts and
 * expressions, and rules follow from the types. */
#ifndef LEARN_EMILE_EMILE_H
#define LEARN_EMILE_EMILE_H

#include "learn/revision.h"

void emile_learn(region *scratch, revision *next, const gs_learn_options *options);

#endif
