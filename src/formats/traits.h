/* A type's traits as exports write them, and imports read them back. */
#ifndef FORMATS_TRAITS_H
#define FORMATS_TRAITS_H

#include <jansson.h>

#include "formats/draft.h"

/* Such as {"type": "T7", "open": "values", "order": 1}, which `memory` owns; NULL for a plain type.
 * A helper that only writes out a spelling has "state": an import leaves it to the "order".
 */
json_t *traits_to_json(region *memory, const char *label, const symbol *type);
void draft_add_traits(draft *d, const json_t *entry);

#endif
