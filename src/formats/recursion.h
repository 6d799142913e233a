/* For the formats that forbid some kinds of recursion. */
#ifndef FORMATS_RECURSION_H
#define FORMATS_RECURSION_H

#include "formats/outline.h"

/* The same language, without weights, by rules in which no type can begin with itself. Rules go
 * by their bodies. Fails if it would take too many. */
outline without_left_recursion(region *memory, const outline *o);

/* A type whose recursion is neither all at the end of its rules nor all at the start, so that
 * right recursion cannot express it; or ID_NONE. */
symbol_id self_embedding_type(region *memory, const outline *o);

#endif
