/* Growable arrays in a region. A zeroed one is empty. The macros evaluate `vec` more than once. */
#ifndef BASE_VEC_H
#define BASE_VEC_H

#include <stdlib.h>
#include <string.h>

#include "base/region.h"

#define VEC(type)                                                                                  \
    struct {                                                                                       \
        __typeof__(type) *at;                                                                      \
        size_t count, room;                                                                        \
    }

#define ID_NONE UINT32_MAX

typedef VEC(uint32_t) id_list;
typedef VEC(char) text_buffer;

__attribute__((returns_nonnull)) static inline void *
vec_grown(region *memory, void *at, size_t *room, size_t needed, size_t size)
{
    if (at && needed <= *room)
        return at;
    size_t larger = MAX(needed, *room + *room / 2 + 8);
    at = region_resize(memory, at, larger, size);
    *room = larger;
    return at;
}

#define vec_reserve(memory, vec, needed)                                                           \
    ((vec)->at = vec_grown(memory, (vec)->at, &(vec)->room, needed, sizeof *(vec)->at))

#define vec_push(memory, vec, ...)                                                                 \
    do {                                                                                           \
        __typeof__(*(vec)->at) pushed_ = __VA_ARGS__;                                              \
        vec_reserve(memory, vec, (vec)->count + 1);                                                \
        (vec)->at[(vec)->count++] = pushed_;                                                       \
    } while (0)

/* `items` must not lie in the array itself. */
#define vec_append(memory, vec, items, item_count)                                                 \
    do {                                                                                           \
        size_t added_ = (item_count);                                                              \
        vec_reserve(memory, vec, (vec)->count + added_);                                           \
        if (added_)                                                                                \
            memcpy((vec)->at + (vec)->count, items, added_ * sizeof *(vec)->at);                   \
        (vec)->count += added_;                                                                    \
    } while (0)

/* Sets the count; new items are zero. */
#define vec_resize(memory, vec, new_count)                                                         \
    do {                                                                                           \
        size_t wanted_ = (new_count);                                                              \
        vec_reserve(memory, vec, wanted_);                                                         \
        if (wanted_ > (vec)->count)                                                                \
            memset((vec)->at + (vec)->count, 0, (wanted_ - (vec)->count) * sizeof *(vec)->at);     \
        (vec)->count = wanted_;                                                                    \
    } while (0)

#define vec_free(vec) (region_free((vec)->at), (vec)->at = NULL, (vec)->count = (vec)->room = 0)
#define vec_last(vec) ((vec)->at[(vec)->count - 1])
#define vec_sort(vec, compare)                                                                     \
    ((vec)->count ? qsort((vec)->at, (vec)->count, sizeof *(vec)->at, compare) : (void)0)

/* `item` points at each element in turn. The array must not grow meanwhile. */
#define for_each(item, vec)                                                                        \
    for (__typeof__ (&*(vec)->at)(item) = (vec)->at; (item) && (item) < (vec)->at + (vec)->count;  \
         (item)++)

/* -1, 0 or 1, for comparison functions. */
#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

static inline int ids_ascending(const void *left, const void *right)
{
    return ORDER(*(const uint32_t *)left, *(const uint32_t *)right);
}

#endif
