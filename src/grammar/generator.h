/* Draws sentences by rule probability, among those up to a maximum length. */
#ifndef GRAMMAR_GENERATOR_H
#define GRAMMAR_GENERATOR_H

#include "base/random.h"
#include "grammar/grammar.h"

/* A grammar's live rules and probabilities as they stood when it was built. For one thread. */
typedef struct generator generator;

generator *generator_new(region *memory, const grammar *g);
/* Makes the next draws those of a new generator. */
void generator_restart(generator *source);

/* The number of words in a type's shortest expression; ID_NONE if it derives none. */
uint32_t generator_shortest(const generator *source, symbol_id type);

/* Replaces `words`, which grows in `memory`, with an expression of `type` of at most `max_length`
 * words. False if there is none. */
bool generator_draw(generator *source, symbol_id type, uint32_t max_length, random_source *random,
                    region *memory, id_list *words);
/* The last draw's, valid until the next. */
derivation generator_derivation(const generator *source);

#endif
