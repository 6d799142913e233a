/* A grammar as the expressions that railroad diagrams draw. */
#ifndef FORMATS_REPORT_DIAGRAMS_H
#define FORMATS_REPORT_DIAGRAMS_H

#include "base/json.h"
#include "grammar/grammar.h"

/* Appends definitions, the start's first, each with name, type and body. A body is [kind, part...]
 * for sequence, choice, option, any or some; or ["text", text], ["pattern", pattern] or
 * ["rule", place among the definitions]. With `exact`, the grammar is of exact text. */
void diagrams_add(region *memory, const grammar *g, bool exact, json_t *list);

#endif
