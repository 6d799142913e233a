#include "base/interner.h"

#include <htslib/khash.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

typedef struct {
    const void *bytes;
    uint32_t size, hash, id;
} string_key;

#define key_hash(key) ((key).hash)
#define key_equal(a, b)                                                                            \
    ((a).hash == (b).hash && (a).size == (b).size && memcmp((a).bytes, (b).bytes, (a).size) == 0)
KHASH_INIT(strings, string_key, char, 0, key_hash, key_equal) // NOLINT: the library's code

struct interner {
    region *memory;
    khash_t(strings) set;
    VEC(const void *) copies;
    id_list sizes;
};

uint64_t hash_bytes(const void *bytes, size_t size, uint64_t seed)
{
    return XXH3_64bits_withSeed(bytes, size, seed);
}

static void release(void *resource)
{
    interner *strings = resource;
    free(strings->set.keys);
    free(strings->set.flags);
}

interner *interner_new(region *memory)
{
    interner *strings = NEW(memory, interner, 1);
    strings->memory = memory;
    region_defer(memory, release, strings);
    return strings;
}

static string_key key_of(const void *bytes, size_t size)
{
    return (string_key){size ? bytes : "", (uint32_t)size, (uint32_t)hash_bytes(bytes, size, 0), 0};
}

static uint32_t find_key(const interner *strings, string_key key)
{
    khint_t slot = kh_get(strings, &strings->set, key);
    return slot == kh_end(&strings->set) ? ID_NONE : kh_key(&strings->set, slot).id;
}

uint32_t interner_add(interner *strings, const void *bytes, size_t size)
{
    string_key key = key_of(bytes, size);
    uint32_t known = find_key(strings, key);
    if (known != ID_NONE)
        return known;
    /* Whatever can fail comes first, so that a failure leaves the interner usable. */
    key.id = interner_count(strings);
    key.bytes = region_copy(strings->memory, bytes, size);
    vec_reserve(strings->memory, &strings->copies, key.id + 1);
    vec_reserve(strings->memory, &strings->sizes, key.id + 1);
    int outcome;
    kh_put(strings, &strings->set, key, &outcome);
    if (outcome < 0)
        region_out_of_memory(strings->memory);
    strings->copies.at[strings->copies.count++] = key.bytes;
    strings->sizes.at[strings->sizes.count++] = key.size;
    return key.id;
}

uint32_t interner_find(const interner *strings, const void *bytes, size_t size)
{
    return find_key(strings, key_of(bytes, size));
}

uint32_t interner_count(const interner *strings)
{
    return (uint32_t)strings->copies.count;
}

const void *interner_bytes(const interner *strings, uint32_t id)
{
    return strings->copies.at[id];
}

size_t interner_size(const interner *strings, uint32_t id)
{
    return strings->sizes.at[id];
}
