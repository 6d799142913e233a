/* Gives tokens readings by types whose rules do not hold them, priced by the types' spellings. */
#ifndef GRAMMAR_PARSER_GUESSES_H
#define GRAMMAR_PARSER_GUESSES_H

#include "grammar/parser/chart.h"

/* Adds to each token the open types that take it and could stand there. False if there are none,
 * or if a token is still without a reading. */
bool guess_open_types(chart *c);
/* Gives each unknown token its few likeliest word classes, open or not. */
void guess_classes(chart *c);

#endif
