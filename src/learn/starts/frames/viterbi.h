#ifndef LEARN_STARTS_FRAMES_VITERBI_H
#define LEARN_STARTS_FRAMES_VITERBI_H

#include "learn/starts/frames/hsmm.h"

/* Gives each utterance that is not fixed its likeliest segments under the counts of the others, and
 * counts it. One that no state can draw stays as it was, or goes to the stray state. */
void viterbi_pass(hsmm *h);

#endif
