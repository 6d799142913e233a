#ifndef LEARN_STARTS_FRAMES_RUNS_H
#define LEARN_STARTS_FRAMES_RUNS_H

#include "learn/starts/frames/labelling.h"

/* A first labelling, with new states, of the utterances that have none and whose kind is at least
 * `first_kind`. Words that are common in their kind get a state each. Runs of the others are
 * fillers, and get a state for the words around them. */
void runs_label(labelling *text, uint32_t first_kind);
/* Gives each word that is in no segment yet a new state, one for each word and kind. */
void runs_label_words(labelling *text);

#endif
