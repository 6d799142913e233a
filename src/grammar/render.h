/* A derivation's text. */
#ifndef GRAMMAR_RENDER_H
#define GRAMMAR_RENDER_H

#include "base/random.h"
#include "grammar/grammar.h"

typedef struct renderer renderer;

/* With `exact` (exact.h), words are not joined by spaces, and an open type with a pattern gets a
 * fresh value about as often as its samples brought one. */
renderer *renderer_new(region *memory, const grammar *g, bool exact);
/* Replaces `text`, which grows in `memory`. False if two words ran together into one token. */
bool render(renderer *r, derivation tree, random_source *random, region *memory, text_buffer *text);

#endif
