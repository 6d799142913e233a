/* What the edges of sentences and their punctuation tell about phrases. */
#ifndef LEARN_STARTS_CHUNKS_CUES_H
#define LEARN_STARTS_CHUNKS_CUES_H

#include "learn/starts/chunks/classes.h"

/* Whether phrases nest toward the start of a sentence, as in Japanese: then the last words of the
 * stretches between breaks vary less than their first words. */
bool cues_branch_left(const vocabulary *words);

/* [left * count + right]: whether words of the two classes, side by side, are in one chunk. */
bool *cues_joins(region *memory, const class_set *classes, bool branch_left);

#endif
