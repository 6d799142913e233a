#include "base/table.h"

#include <htslib/khash.h>

#include "base/random.h"

/* A set of whole entries keeps each value on its key's cache line. */
#define entry_hash(entry) ((khint_t)mix_bits((entry).key))
#define entry_equal(a, b) ((a).key == (b).key)
KHASH_INIT(entries, table_entry, char, 0, entry_hash, entry_equal) // NOLINT: the library's code

struct table {
    region *memory;
    khash_t(entries) set;
};

static void release(void *resource)
{
    table *entries = resource;
    free(entries->set.keys);
    free(entries->set.flags);
}

table *table_new(region *memory)
{
    table *entries = NEW(memory, table, 1);
    entries->memory = memory;
    region_defer(memory, release, entries);
    return entries;
}

int64_t *table_at(table *entries, uint64_t key)
{
    int outcome;
    khint_t slot = kh_put(entries, &entries->set, ((table_entry){key, 0}), &outcome);
    if (outcome < 0)
        region_out_of_memory(entries->memory);
    return &kh_key(&entries->set, slot).value;
}

static khint_t slot_of(const table *entries, uint64_t key)
{
    return kh_get(entries, &entries->set, ((table_entry){key, 0}));
}

int64_t table_get(const table *entries, uint64_t key, int64_t absent)
{
    khint_t slot = slot_of(entries, key);
    return slot == kh_end(&entries->set) ? absent : kh_key(&entries->set, slot).value;
}

void table_remove(table *entries, uint64_t key)
{
    kh_del(entries, &entries->set, slot_of(entries, key));
}

void table_clear(table *entries)
{
    kh_clear(entries, &entries->set);
}

size_t table_count(const table *entries)
{
    return kh_size(&entries->set);
}

table_entry *table_next(const table *entries, size_t *cursor)
{
    while (*cursor < kh_end(&entries->set)) {
        size_t slot = (*cursor)++;
        if (kh_exist(&entries->set, slot))
            return &kh_key(&entries->set, slot);
    }
    return NULL;
}
