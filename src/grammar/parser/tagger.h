/* Reads a sentence as a plain run of word classes, which any sentence can be. This prices what the
 * grammar rejects, and guesses the classes of unknown words. */
#ifndef GRAMMAR_PARSER_TAGGER_H
#define GRAMMAR_PARSER_TAGGER_H

#include "grammar/parser/chart.h"

tagger *tagger_new(region *memory, const parser *p);
/* Returns the bits of the tokens, and gives each unknown one its likeliest readings, which are
 * valid until the tagger's next use. `spellings` may be NULL. */
double tagger_read(tagger *t, chart_token *tokens, const char *const *spellings, uint32_t length);

#endif
