/* The start for free text: word classes, then chunks, then phrases nested up to the sentence. */
#ifndef LEARN_STARTS_CHUNKS_PHRASES_H
#define LEARN_STARTS_CHUNKS_PHRASES_H

#include "learn/starts/chunks/notes.h"

/* Derives every sentence of a model that has no rules yet. */
layout *phrases_learn(region *memory, model *m);

/* Derives the batch with the stored classes and phrase types. New words are placed, and rare ones
 * placed again where the batch says more about them than the store did. */
void phrases_extend(region *memory, layout *plan, revision *next);

#endif
