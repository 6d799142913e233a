/* jansson values tied to regions, so that a failure cannot leak them. */
#ifndef BASE_JSON_H
#define BASE_JSON_H

#include <jansson.h>

#include "base/region.h"

#if JANSSON_VERSION_HEX < 0x020e00
#error "gramstore needs jansson 2.14 or later"
#endif

/* Gives `value` to the region. NULL, which is how jansson reports no memory, is a failure. */
json_t *json_owned(region *memory, json_t *value);
/* Each takes over `value`, which may be NULL as above, and returns it. */
json_t *json_add(region *memory, json_t *array, json_t *value);
json_t *json_put(region *memory, json_t *object, const char *key, json_t *value);

/* Each accepts a NULL sink, and fails with GS_CANCELLED if the sink refuses. */
void sink_write(region *memory, const gs_sink *sink, const char *bytes, size_t size);
void sink_write_json(region *memory, const gs_sink *sink, const json_t *value);

#endif
