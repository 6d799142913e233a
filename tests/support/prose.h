/* Made-up free text: parts of speech with long tails of rare words, in loosely built sentences. */
#ifndef TESTS_SUPPORT_PROSE_H
#define TESTS_SUPPORT_PROSE_H

#include "base/random.h"
#include "base/vec.h"

/* `count` lines. A word's first letter is its part of speech: determiner, adjective, noun, modal,
 * verb, preposition or conjunction. With `mirrored`, each clause has its words in reverse. */
const char *random_prose(region *memory, random_source *random, unsigned count, bool mirrored);

#endif
