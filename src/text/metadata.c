#include "text/metadata.h"

#include "base/json.h"
#include "text/unicode.h"

static bool is_kept(const gs_input *input, const char *key)
{
    for (size_t i = 0; i < input->keep_count; i++)
        if (strcmp(input->keep[i], key) == 0)
            return true;
    return false;
}

const char *metadata_of_pairs(region *memory, const char *const *pairs, size_t count,
                              const gs_input *input)
{
    if (!count)
        return NULL;
    json_t *object = json_owned(memory, json_object());
    for (size_t i = 0; i < count; i++) {
        const char *equals = strchr(pairs[i], '=');
        if (!equals || equals == pairs[i] || !is_valid_utf8(slice_of(pairs[i])))
            region_fail(memory, GS_USAGE,
                        "--meta takes KEY=VALUE in UTF-8, such as speaker=Darcy, not '%s'",
                        pairs[i]);
        const char *key = region_copy(memory, pairs[i], (size_t)(equals - pairs[i]));
        if (json_object_get(object, key) || is_kept(input, key))
            region_fail(memory, GS_USAGE, "--meta and --keep give the key '%s' twice; rename one",
                        key);
        json_put(memory, object, key, json_string(equals + 1));
    }
    size_t flags = JSON_COMPACT | JSON_SORT_KEYS, size = json_dumpb(object, NULL, 0, flags);
    char *text = NEW(memory, char, size + 1);
    if (!size || json_dumpb(object, text, size, flags) != size)
        region_out_of_memory(memory);
    return text;
}
