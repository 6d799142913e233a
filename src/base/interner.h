/* Numbers distinct byte strings 0, 1, 2, … in order of arrival, and keeps one copy of each. */
#ifndef BASE_INTERNER_H
#define BASE_INTERNER_H

#include "base/vec.h"

typedef struct interner interner;

uint64_t hash_bytes(const void *bytes, size_t size, uint64_t seed);

interner *interner_new(region *memory);
uint32_t interner_add(interner *strings, const void *bytes, size_t size);
/* ID_NONE when the string was never added. */
uint32_t interner_find(const interner *strings, const void *bytes, size_t size);
uint32_t interner_count(const interner *strings);
/* The copy never moves; it is aligned for ids and followed by a zero byte. */
const void *interner_bytes(const interner *strings, uint32_t id);
size_t interner_size(const interner *strings, uint32_t id);

#endif
