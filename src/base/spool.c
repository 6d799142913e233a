#include "base/spool.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "base/vec.h"

/* Most batches need no file, and the pieces of one stay in the processor's cache. */
enum { KEPT_BYTES = 1 << 20, WINDOW_BYTES = 1 << 17 };

struct spool {
    region *memory;
    const char *beside;
    int descriptor;
    uint64_t written;
    text_buffer latest; /* what follows the written bytes */
    text_buffer window; /* some of the written bytes */
    uint64_t window_offset;
};

static void release(void *resource)
{
    const spool *bytes = resource;
    if (bytes->descriptor >= 0)
        close(bytes->descriptor);
}

spool *spool_new(region *memory, const char *beside)
{
    spool *bytes = NEW(memory, spool, 1);
    *bytes = (spool){.memory = memory, .beside = beside, .descriptor = -1};
    region_defer(memory, release, bytes);
    return bytes;
}

static _Noreturn void fail(const spool *bytes)
{
    region_fail(bytes->memory, GS_IO,
                "%s: cannot use a temporary file beside it: %s; check that its folder is writable "
                "and has room",
                bytes->beside, strerror(errno));
}

static void write_latest(spool *bytes)
{
    if (bytes->descriptor < 0) {
        char *path = region_format(bytes->memory, "%s-input-XXXXXX", bytes->beside);
        if ((bytes->descriptor = mkostemp(path, O_CLOEXEC)) < 0 || unlink(path) != 0)
            fail(bytes);
    }
    for (size_t done = 0; done < bytes->latest.count;) {
        ssize_t size = pwrite(bytes->descriptor, bytes->latest.at + done,
                              bytes->latest.count - done, (off_t)(bytes->written + done));
        if (size < 0)
            fail(bytes);
        done += (size_t)size;
    }
    bytes->written += bytes->latest.count;
    bytes->latest.count = 0;
}

char *spool_extend(spool *bytes, size_t size)
{
    if (bytes->latest.count >= KEPT_BYTES)
        write_latest(bytes);
    vec_reserve(bytes->memory, &bytes->latest, bytes->latest.count + size);
    bytes->latest.count += size;
    return bytes->latest.at + bytes->latest.count - size;
}

uint64_t spool_size(const spool *bytes)
{
    return bytes->written + bytes->latest.count;
}

const char *spool_at(spool *bytes, uint64_t offset, size_t size)
{
    if (offset >= bytes->written)
        return bytes->latest.at + (offset - bytes->written);
    text_buffer *window = &bytes->window;
    if (offset < bytes->window_offset || offset + size > bytes->window_offset + window->count) {
        size_t wanted = MIN(MAX(size, WINDOW_BYTES), bytes->written - offset);
        window->count = 0;
        vec_reserve(bytes->memory, window, wanted);
        if (pread(bytes->descriptor, window->at, wanted, (off_t)offset) != (ssize_t)wanted)
            fail(bytes);
        window->count = wanted;
        bytes->window_offset = offset;
    }
    return window->at + (offset - bytes->window_offset);
}

void spool_clear(spool *bytes)
{
    release(bytes);
    bytes->descriptor = -1;
    bytes->written = bytes->latest.count = bytes->window.count = 0;
}
