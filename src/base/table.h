/* A hash table from 64-bit keys to 64-bit values. */
#ifndef BASE_TABLE_H
#define BASE_TABLE_H

#include "base/vec.h"

typedef struct table table;

typedef struct {
    uint64_t key;
    int64_t value;
} table_entry;

static inline uint64_t pair_key(uint32_t first, uint32_t second)
{
    return (uint64_t)first << 32 | second;
}

static inline uint32_t key_first(uint64_t key)
{
    return (uint32_t)(key >> 32);
}

static inline uint32_t key_second(uint64_t key)
{
    return (uint32_t)key;
}

static inline int keys_ascending(const void *left, const void *right)
{
    return ORDER(*(const uint64_t *)left, *(const uint64_t *)right);
}

table *table_new(region *memory);
/* The key's value, added as zero if it is new. Valid until another key is added. */
int64_t *table_at(table *entries, uint64_t key);
int64_t table_get(const table *entries, uint64_t key, int64_t absent);
void table_remove(table *entries, uint64_t key);
void table_clear(table *entries);
size_t table_count(const table *entries);
/* The next entry, or NULL at the end. Start `*cursor` at 0. The order is repeatable. */
table_entry *table_next(const table *entries, size_t *cursor);

#endif
