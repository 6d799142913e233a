/* A change to the counts that is made on trial, and then kept or taken back. */
#ifndef LEARN_STARTS_FRAMES_CHANGE_H
#define LEARN_STARTS_FRAMES_CHANGE_H

#include "learn/starts/frames/hsmm.h"

typedef struct {
    state_id state;
    uint32_t other; /* the next state, or a filler */
    int32_t change;
} count_change;

typedef struct {
    region *memory;
    hsmm *h;
    VEC(count_change) steps, fillers;
    id_list touched;  /* states */
    bool *is_touched; /* by state */
    double gain;
} hsmm_change;

hsmm_change change_begin(region *memory, hsmm *h);
void change_step(hsmm_change *c, state_id from, state_id to, int32_t change);
void change_filler(hsmm_change *c, state_id state, filler_id words, int32_t change);
/* Keeps what was changed if it raises the log likelihood by more than `least_gain`, and returns by
 * how much it would. The next change may then begin. */
double change_end(hsmm_change *c, double least_gain);

#endif
