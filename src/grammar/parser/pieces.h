/* The analysis of a sentence that has no full parse. */
#ifndef GRAMMAR_PARSER_PIECES_H
#define GRAMMAR_PARSER_PIECES_H

#include "grammar/parser/chart.h"

/* Covers the input that the chart has read with its best `pieces`. */
void pieces_find(chart *c);

#endif
