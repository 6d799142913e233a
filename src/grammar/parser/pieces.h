/* The analysis of a sentence that has no full parse. */
#ifndef GRAMMAR_PARSER_PIECES_H
#define GRAMMAR_PARSER_PIECES_H

#include "grammar/parser/chart.h"

/* Covers the input of a filled chart with its best `pieces`. */
void pieces_choose(chart *c);

#endif
