/* Memory and failure.
 *
 * Everything that the library holds belongs to a region, and regions form a tree. Closing one
 * releases its memory, its deferred resources and its children. A failure, running out of memory
 * included, unwinds to the nearest region_try at or above the region, so inner code neither checks
 * allocations nor frees on the way out. It must not unwind through another library's callback.
 * A region is used by one thread at a time. */
#ifndef BASE_REGION_H
#define BASE_REGION_H

#include "gramstore.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

typedef struct region region;

/* NULL when there is no memory: nothing above could catch the failure. */
region *region_root(void);
region *region_child(region *parent);
/* Accepts NULL. Closes children, then runs deferred clean-ups, newest first. */
void region_close(region *memory);

/* Zeroed. */
void *region_alloc(region *memory, size_t count, size_t size) __attribute__((returns_nonnull));
#define NEW(memory, type, count) ((type *)region_alloc(memory, count, sizeof(type)))
/* `block` may be NULL. What is added is not zeroed. */
void *region_resize(region *memory, void *block, size_t count, size_t size)
    __attribute__((returns_nonnull));
/* Releases early a block from region_alloc or region_resize. Accepts NULL. */
void region_free(void *block);

/* Packed copies that last as long as the region. A zero byte follows each; they are aligned for
 * 32-bit ids. */
void *region_copy(region *memory, const void *bytes, size_t size) __attribute__((returns_nonnull));
char *region_format(region *memory, const char *format, ...)
    __attribute__((format(printf, 2, 3), returns_nonnull));

/* Calls `cleanup` when the region closes, or at once if even that cannot be recorded. */
void region_defer(region *memory, void (*cleanup)(void *resource), void *resource);

/* Runs `work` with a scratch child of `memory`, which is closed afterwards, and catches failures
 * raised on `memory` or below it. Calls may nest. `error` may be NULL. */
gs_status region_try(region *memory, void (*work)(region *scratch, void *context), void *context,
                     gs_error *error);
_Noreturn void region_fail(region *memory, gs_status status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
_Noreturn void region_out_of_memory(region *memory);

/* Makes `monitor` watch this region and those below it. NULL leaves them to the parent's. */
void region_watch(region *memory, const gs_monitor *monitor);
gs_monitor region_monitor(const region *memory);
/* Fails with GS_CANCELLED if the caller asks. Long loops call it many times a second. */
void region_poll(region *memory);
/* Reports progress, then polls. */
void region_progress(region *memory, const char *stage, uint64_t done, uint64_t total);

#endif
