#ifndef LEARN_STARTS_FRAMES_MERGE_H
#define LEARN_STARTS_FRAMES_MERGE_H

#include "learn/starts/frames/hsmm.h"

/* Merges states, the best pairs first, while that raises the likelihood. */
void merge_states(hsmm *h);

#endif
