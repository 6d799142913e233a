/* From a labelling to derivations: S -> kind, kind -> a frame of words and slots, slot -> words. */
#ifndef LEARN_STARTS_FRAMES_DERIVE_H
#define LEARN_STARTS_FRAMES_DERIVE_H

#include "learn/starts/frames/hsmm.h"

/* In place of a type: the state's fillers are the frames' own words. */
#define WORDING (ID_NONE - 1)

typedef struct {
    id_list of_kind, of_state; /* ID_NONE, or past the end, while there is none */
} frame_types;

/* Makes the types that are lacking, and derives each utterance that is not marked as stored. */
void derive_frames(hsmm *h, frame_types *types, model *m);

#endif
