/* The analysis of a sentence that has no full parse. */
#ifndef GRAMMAR_PARSER_PIECES_H
#define GRAMMAR_PARSER_PIECES_H

#include "grammar/parser/chart.h"

/* Covers the chart's input with `pieces`, and returns their cost. */
cost pieces_find(chart *c);

#endif
