/* Which types lead back to each other: strongly connected components. */
#ifndef FORMATS_CYCLES_H
#define FORMATS_CYCLES_H

#include "formats/outline.h"

/* Where in a rule's body a type counts as led to by the head. */
typedef enum { THROUGH_UNIT_RULES, THROUGH_FIRST_PLACE, THROUGH_ANY_PLACE } cycle_kind;

/* By symbol, the member of its component that comes first in the outline. A word stands alone. */
const symbol_id *cycle_leaders(region *memory, const outline *o, cycle_kind kind);

#endif
