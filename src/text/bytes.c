/* On inflate, since gzread waits for a full buffer and ignores what follows the gzip data. */
#include "text/bytes.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

enum {
    RAW_BLOCK = 1 << 15,
    GZIP_FIRST_BYTE = 0x1f, /* a control character with which no text starts */
    GZIP_WINDOW_BITS = 16 + MAX_WBITS,
    POLL_MILLISECONDS = 100 /* how soon a wait notices that it was cancelled */
};

struct byte_source {
    region *memory;
    const char *label;
    wait_hook before_wait;
    int descriptor;
    bool started, ended, zipped;
    bool in_member;  /* of the gzip data, which may have several */
    z_stream stream; /* its input is what was read and not yet passed on, zipped or not */
    unsigned char raw[RAW_BLOCK];
};

static void release(void *resource)
{
    byte_source *from = resource;
    inflateEnd(&from->stream);
    if (from->descriptor >= 0)
        close(from->descriptor);
}

/* Returns only if the call was interrupted and should be made again. */
static void retry_or_fail(const byte_source *from)
{
    int cause = errno;
    region_poll(from->memory);
    if (cause != EINTR && cause != EAGAIN)
        region_fail(from->memory, cause == ENOENT ? GS_NOT_FOUND : GS_IO,
                    "%s: %s; give the path of a file that can be read", from->label,
                    strerror(cause));
}

byte_source *bytes_open(region *memory, const char *path, const char *label, wait_hook before_wait)
{
    byte_source *from = NEW(memory, byte_source, 1);
    *from = (byte_source){memory, label, before_wait, .descriptor = -1};
    region_defer(memory, release, from);
    bool standard = strcmp(path, "-") == 0;
    while ((from->descriptor = standard ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                        : open(path, O_RDONLY | O_CLOEXEC)) < 0)
        retry_or_fail(from);
    return from;
}

static void wait_for_input(const byte_source *from)
{
    struct pollfd input = {.fd = from->descriptor, .events = POLLIN};
    if (from->before_wait.call && poll(&input, 1, 0) == 0)
        from->before_wait.call(from->before_wait.context);
    for (int ready; (ready = poll(&input, 1, POLL_MILLISECONDS)) <= 0; region_poll(from->memory))
        if (ready < 0)
            retry_or_fail(from);
}

/* Whether raw bytes are waiting. */
static bool fill(byte_source *from)
{
    while (!from->stream.avail_in && !from->ended) {
        wait_for_input(from);
        ssize_t size = read(from->descriptor, from->raw, sizeof from->raw);
        if (size < 0)
            retry_or_fail(from);
        from->stream.next_in = from->raw;
        from->stream.avail_in = (unsigned)MAX(size, 0);
        from->ended = size == 0;
    }
    return from->stream.avail_in > 0;
}

static _Noreturn void fail_unzipping(const byte_source *from, const char *state)
{
    region_fail(from->memory, GS_INPUT, "%s: the gzip data is %s; get a whole copy of the file",
                from->label, state);
}

/* False at the end. Zeros may pad the file after a member. */
static bool find_member(byte_source *from)
{
    for (; fill(from) && !*from->stream.next_in; from->stream.avail_in--) {
        from->stream.next_in++;
        region_poll(from->memory);
    }
    inflateReset(&from->stream);
    return from->in_member = fill(from);
}

static size_t read_zipped(byte_source *from, char *block, size_t room)
{
    from->stream.next_out = (unsigned char *)block;
    from->stream.avail_out = (unsigned)room;
    while (from->stream.avail_out == room && (from->in_member || find_member(from))) {
        region_poll(from->memory);
        int outcome = inflate(&from->stream, Z_SYNC_FLUSH);
        if (outcome == Z_MEM_ERROR)
            region_out_of_memory(from->memory);
        if (outcome == Z_DATA_ERROR)
            fail_unzipping(from, "damaged, or followed by something else");
        if (outcome == Z_BUF_ERROR && !fill(from))
            fail_unzipping(from, "cut off");
        from->in_member = outcome != Z_STREAM_END;
    }
    return room - from->stream.avail_out;
}

size_t bytes_read(byte_source *from, char *block, size_t room)
{
    if (!from->started) {
        from->started = true;
        from->zipped = fill(from) && from->raw[0] == GZIP_FIRST_BYTE;
        if (from->zipped && inflateInit2(&from->stream, GZIP_WINDOW_BITS) != Z_OK)
            region_out_of_memory(from->memory);
    }
    if (from->zipped)
        return read_zipped(from, block, room);
    if (!fill(from))
        return 0;
    unsigned size = (unsigned)MIN(room, from->stream.avail_in);
    memcpy(block, from->stream.next_in, size);
    from->stream.next_in += size;
    from->stream.avail_in -= size;
    return size;
}
