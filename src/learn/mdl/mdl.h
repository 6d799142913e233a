/* The default method: the grammar with the shortest adaptive description that can be found. */
#ifndef LEARN_MDL_MDL_H
#define LEARN_MDL_MDL_H

#include "learn/revision.h"

void mdl_learn(region *scratch, revision *next, const gs_learn_options *options);

#endif
