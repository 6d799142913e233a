/* Bytes that lie in another's text. */
#ifndef BASE_SLICE_H
#define BASE_SLICE_H

#include "base/vec.h"

typedef struct {
    const char *at;
    size_t size;
} slice;

static inline slice slice_of(const char *text)
{
    return (slice){text, strlen(text)};
}

static inline slice slice_between(slice text, size_t start, size_t end)
{
    return (slice){text.at + start, end - start};
}

static inline slice buffer_slice(const text_buffer *text)
{
    return (slice){text->at ? text->at : "", text->count};
}

static inline bool slices_equal(slice a, slice b)
{
    return a.size == b.size && memcmp(a.at, b.at, a.size) == 0;
}

#endif
