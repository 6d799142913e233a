/* Frames while they are built: words and slots, then phrases of slots that go together, as an hour
 * does with "am" or "pm". */
#ifndef LEARN_STARTS_FRAMES_PHRASES_H
#define LEARN_STARTS_FRAMES_PHRASES_H

#include "learn/starts/frames/labelling.h"

typedef struct framing framing;

/* Every token begins as a word of its frame. Utterances that are stored are left out. */
framing *framing_new(region *memory, const labelling *text, grammar *g);
/* The rule derives `length` tokens from `first` on, and its head takes their place. */
void framing_join(framing *f, uint32_t first, uint32_t length, rule_id by);
/* Joins the phrases that the grammar has, and makes new ones of its new slots. */
void framing_join_phrases(framing *f);
/* S -> kind -> the utterance's frame, and all below. Valid until the next. */
derivation framing_derivation(framing *f, const utterance *u, symbol_id kind);

/* The one rule of a phrase's type; NULL for any other symbol. */
const rule *phrase_rule_of(const grammar *g, symbol_id id);

#endif
