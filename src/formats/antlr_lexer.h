/* ANTLR's lexer gives each token one kind, while a token can match several patterns. So the kinds
 * are the patterns' intersections, the narrowest first, and a pattern is a choice among them. */
#ifndef FORMATS_ANTLR_LEXER_H
#define FORMATS_ANTLR_LEXER_H

#include "formats/writer.h"

/* Returns the lexer's rules for an outline of terminals (terminals.h). They cut text as the
 * tokeniser does. Sets `choices`, by symbol, to what each pattern is in a parser's rule. */
const char *antlr_lexer(writer *w, const char **choices);
void put_antlr_literal(writer *w, const char *text);

#endif
