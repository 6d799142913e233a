#include "base/region.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Packed copies come from chunks that double between these sizes. */
enum { FIRST_CHUNK = 1024, LARGEST_CHUNK = 1 << 20 };

/* A ring lets a block or a child leave its region without knowing which that is. */
typedef struct ring {
    _Alignas(max_align_t) struct ring *previous;
    struct ring *next;
} ring;

typedef struct deferred {
    struct deferred *earlier;
    void (*cleanup)(void *resource);
    void *resource;
} deferred;

typedef struct {
    jmp_buf target;
    gs_error *error;
} handler;

struct region {
    ring siblings; /* first, so that a link in the parent's ring is the child itself */
    ring children;
    ring blocks;
    region *parent;
    deferred *newest;
    handler *catcher;
    char *chunk;
    size_t chunk_left, chunk_size;
    bool watched;
    gs_monitor monitor;
};

static void ring_start(ring *link)
{
    link->previous = link->next = link;
}

static void ring_insert(ring *head, ring *link)
{
    *link = (ring){head, head->next};
    head->next->previous = link;
    head->next = link;
}

static void ring_remove(ring *link)
{
    link->previous->next = link->next;
    link->next->previous = link->previous;
}

region *region_root(void)
{
    region *memory = calloc(1, sizeof *memory);
    if (memory) {
        ring_start(&memory->siblings);
        ring_start(&memory->children);
        ring_start(&memory->blocks);
    }
    return memory;
}

region *region_child(region *parent)
{
    region *child = region_root();
    if (!child)
        region_out_of_memory(parent);
    child->parent = parent;
    ring_insert(&parent->children, &child->siblings);
    return child;
}

void region_close(region *memory)
{
    if (!memory)
        return;
    for (ring *link = memory->children.next, *next; link != &memory->children; link = next) {
        next = link->next;
        region_close((region *)link);
    }
    for (const deferred *entry = memory->newest; entry; entry = entry->earlier)
        entry->cleanup(entry->resource);
    for (ring *link = memory->blocks.next, *next; link != &memory->blocks; link = next) {
        next = link->next;
        free(link);
    }
    ring_remove(&memory->siblings);
    free(memory);
}

static size_t block_size(region *memory, size_t count, size_t size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > PTRDIFF_MAX - sizeof(ring))
        region_out_of_memory(memory);
    return sizeof(ring) + bytes;
}

void *region_alloc(region *memory, size_t count, size_t size)
{
    ring *link = calloc(1, block_size(memory, count, size));
    if (!link)
        region_out_of_memory(memory);
    ring_insert(&memory->blocks, link);
    return link + 1;
}

void *region_resize(region *memory, void *block, size_t count, size_t size)
{
    ring *link = realloc(block ? (ring *)block - 1 : NULL, block_size(memory, count, size));
    if (!link)
        region_out_of_memory(memory);
    if (block)
        link->previous->next = link->next->previous = link;
    else
        ring_insert(&memory->blocks, link);
    return link + 1;
}

void region_free(void *block)
{
    if (!block)
        return;
    ring *link = (ring *)block - 1;
    ring_remove(link);
    free(link);
}

/* Room for `size` bytes and a closing zero. */
static char *take_packed(region *memory, size_t size)
{
    size_t padded = (size + sizeof(uint32_t)) & ~(sizeof(uint32_t) - 1);
    if (padded > memory->chunk_left) {
        memory->chunk_size = MIN(MAX(2 * memory->chunk_size, FIRST_CHUNK), LARGEST_CHUNK);
        size_t room = MAX(memory->chunk_size, padded);
        memory->chunk = region_resize(memory, NULL, room, 1);
        memory->chunk_left = room;
    }
    char *start = memory->chunk;
    memory->chunk += padded;
    memory->chunk_left -= padded;
    start[size] = '\0';
    return start;
}

void *region_copy(region *memory, const void *bytes, size_t size)
{
    char *copy = take_packed(memory, size);
    return size ? memcpy(copy, bytes, size) : copy;
}

char *region_format(region *memory, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int size = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (size < 0)
        region_out_of_memory(memory);
    char *text = take_packed(memory, (size_t)size);
    va_start(arguments, format);
    vsnprintf(text, (size_t)size + 1, format, arguments);
    va_end(arguments);
    return text;
}

void region_defer(region *memory, void (*cleanup)(void *resource), void *resource)
{
    ring *link = malloc(sizeof(ring) + sizeof(deferred));
    if (!link) {
        cleanup(resource);
        region_out_of_memory(memory);
    }
    ring_insert(&memory->blocks, link);
    deferred *entry = (deferred *)(link + 1);
    *entry = (deferred){memory->newest, cleanup, resource};
    memory->newest = entry;
}

gs_status region_try(region *memory, void (*work)(region *scratch, void *context), void *context,
                     gs_error *error)
{
    gs_error unread;
    handler catcher = {.error = error ? error : &unread};
    handler *outer = memory->catcher;
    region *volatile scratch = NULL;
    catcher.error->status = GS_OK;
    catcher.error->message[0] = '\0';
    memory->catcher = &catcher;
    if (setjmp(catcher.target) == 0) {
        scratch = region_child(memory);
        work(scratch, context);
    }
    memory->catcher = outer;
    region_close(scratch);
    return catcher.error->status;
}

void region_fail(region *memory, gs_status status, const char *format, ...)
{
    while (!memory->catcher)
        memory = memory->parent;
    gs_error *error = memory->catcher->error;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->status = status;
    longjmp(memory->catcher->target, 1);
}

void region_out_of_memory(region *memory)
{
    region_fail(memory, GS_MEMORY, "out of memory; free some, or give less input at a time");
}

void region_watch(region *memory, const gs_monitor *monitor)
{
    memory->watched = monitor != NULL;
    memory->monitor = monitor ? *monitor : (gs_monitor){0};
}

gs_monitor region_monitor(const region *memory)
{
    while (!memory->watched && memory->parent)
        memory = memory->parent;
    return memory->monitor;
}

void region_poll(region *memory)
{
    gs_monitor monitor = region_monitor(memory);
    if (monitor.cancelled && monitor.cancelled(monitor.context))
        region_fail(memory, GS_CANCELLED, "interrupted");
}

void region_progress(region *memory, const char *stage, uint64_t done, uint64_t total)
{
    gs_monitor monitor = region_monitor(memory);
    if (monitor.progress)
        monitor.progress(monitor.context, stage, done, total);
    region_poll(memory);
}
