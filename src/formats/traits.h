/* A type's traits as exports write them, and imports read them back. */
#ifndef FORMATS_TRAITS_H
#define FORMATS_TRAITS_H

#include <jansson.h>

#include "formats/draft.h"

/* Such as {"type": "T7", "open": "values", "order": 1}, which `memory` owns; NULL for a plain type.
 */
json_t *traits_to_json(region *memory, const char *label, type_traits traits);
void draft_add_traits(draft *d, const json_t *entry);

#endif
