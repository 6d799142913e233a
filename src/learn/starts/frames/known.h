/* Keeps a batch to the word of `parse`: a new value in a known frame is no change of grammar. */
#ifndef LEARN_STARTS_FRAMES_KNOWN_H
#define LEARN_STARTS_FRAMES_KNOWN_H

#include "grammar/model.h"

typedef struct known_frames known_frames;

/* Call it before the working set is changed. */
known_frames *known_frames_of(region *memory, model *m);
/* If the sentence has an unseen word and has been given a new frame, derives it by a stored one
 * instead, provided that one fits. */
void known_frames_prefer(known_frames *known, sentence_id id);

#endif
