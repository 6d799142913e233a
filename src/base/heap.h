/* A priority queue of ids, least key first. A zeroed one is empty. */
#ifndef BASE_HEAP_H
#define BASE_HEAP_H

#include "base/vec.h"

typedef struct {
    int64_t key;
    uint32_t id;
} heap_entry;

typedef VEC(heap_entry) min_heap;

static inline void heap_push(region *memory, min_heap *heap, int64_t key, uint32_t id)
{
    vec_reserve(memory, heap, heap->count + 1);
    size_t hole = heap->count++;
    for (; hole && key < heap->at[(hole - 1) / 2].key; hole = (hole - 1) / 2)
        heap->at[hole] = heap->at[(hole - 1) / 2];
    heap->at[hole] = (heap_entry){key, id};
}

/* The heap must not be empty. */
static inline heap_entry heap_pop(min_heap *heap)
{
    heap_entry least = heap->at[0], last = heap->at[--heap->count];
    size_t hole = 0;
    for (size_t child; (child = 2 * hole + 1) < heap->count; hole = child) {
        child += child + 1 < heap->count && heap->at[child + 1].key < heap->at[child].key;
        if (last.key <= heap->at[child].key)
            break;
        heap->at[hole] = heap->at[child];
    }
    heap->at[hole] = last;
    return least;
}

#endif
