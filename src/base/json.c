#include "base/json.h"

static void release(void *value)
{
    json_decref(value);
}

json_t *json_owned(region *memory, json_t *value)
{
    if (!value)
        region_out_of_memory(memory);
    region_defer(memory, release, value);
    return value;
}

json_t *json_add(region *memory, json_t *array, json_t *value)
{
    if (json_array_append_new(array, value))
        region_out_of_memory(memory);
    return value;
}

json_t *json_put(region *memory, json_t *object, const char *key, json_t *value)
{
    if (json_object_set_new(object, key, value))
        region_out_of_memory(memory);
    return value;
}

void sink_write(region *memory, const gs_sink *sink, const char *bytes, size_t size)
{
    if (sink && !sink->write(sink->context, bytes, size))
        region_fail(memory, GS_CANCELLED, "the output was closed");
}

void sink_write_json(region *memory, const gs_sink *sink, const json_t *value)
{
    size_t size = json_dumpb(value, NULL, 0, JSON_COMPACT);
    char *text = NEW(memory, char, size + 1);
    if (!size || json_dumpb(value, text, size, JSON_COMPACT) != size)
        region_out_of_memory(memory);
    sink_write(memory, sink, text, size);
    region_free(text);
}
