/* Grammars without a corpus, for the parser and the generator. */
#ifndef TESTS_SUPPORT_WRITTEN_H
#define TESTS_SUPPORT_WRITTEN_H

#include "base/random.h"
#include "grammar/grammar.h"

/* Each line is one use of a rule: its head, then its body. A lone capital letter is a type. */
grammar *written_grammar(region *memory, const char *lines);
/* Up to five types and three words, with unit cycles, useless types and dead rules. */
grammar *random_grammar(region *memory, random_source *random);

#endif
