#ifndef LEARN_STARTS_FRAMES_KINDS_H
#define LEARN_STARTS_FRAMES_KINDS_H

#include "learn/starts/frames/labelling.h"

/* Gives a kind to each utterance that has none: one of those there are, or a new one. */
void kinds_find(labelling *text, uint64_t seed);
/* The same, but makes no new kind. There is one already. */
void kinds_assign(labelling *text);

#endif
