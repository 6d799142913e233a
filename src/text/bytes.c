/* On inflate, since gzread waits for a full buffer and ignores what follows the gzip data. */
#include "text/bytes.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

enum {
    RAW_BLOCK = 1 << 16,
    REMEMBERED_BYTES = 256, /* of a followed file: if they change, it was truncated and refilled */
    GZIP_WINDOW_BITS = 16 + MAX_WBITS,
    POLL_MILLISECONDS = 100 /* how soon a wait notices that it was cancelled */
};

static const unsigned char GZIP_MAGIC[] = {0x1f, 0x8b};

struct byte_source {
    region *memory;
    const char *path, *label;
    wait_hook waiting;
    int descriptor;
    file_stamp *stamp; /* or NULL */
    bool follows_file, cut_short;
    off_t offset;
    size_t remembered_size;
    unsigned char remembered[REMEMBERED_BYTES]; /* the last before the offset */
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
    if (cause == EISDIR)
        region_fail(from->memory, GS_IO,
                    "%s is a folder; name its files, or use --format whole if each is one sample",
                    from->label);
    if (cause != EINTR && cause != EAGAIN)
        region_fail(from->memory, cause == ENOENT ? GS_NOT_FOUND : GS_IO,
                    "%s: %s; give the path of a file that can be read", from->label,
                    strerror(cause));
}

byte_source *bytes_open(region *memory, const char *path, const char *label, wait_hook waiting)
{
    byte_source *from = NEW(memory, byte_source, 1);
    *from = (byte_source){memory, path, label, waiting, .descriptor = -1};
    region_defer(memory, release, from);
    bool standard = strcmp(path, "-") == 0;
    while ((from->descriptor = standard ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                        : open(path, O_RDONLY | O_CLOEXEC)) < 0)
        retry_or_fail(from);
    from->follows_file =
        waiting.goes_on && !standard && stamp_of_descriptor(from->descriptor).inode;
    return from;
}

void bytes_keep_stamp(byte_source *from, file_stamp *stamp)
{
    from->stamp = stamp;
}

static bool goes_on(const byte_source *from, bool caught_up)
{
    return !from->waiting.goes_on || from->waiting.goes_on(from->waiting.context, caught_up);
}

/* False if it is time to stop. */
static bool wait_for_input(const byte_source *from)
{
    struct pollfd input = {.fd = from->descriptor, .events = POLLIN};
    if (from->waiting.before_wait && poll(&input, 1, 0) == 0)
        from->waiting.before_wait(from->waiting.context);
    for (; goes_on(from, !from->follows_file); region_poll(from->memory)) {
        int ready = poll(&input, 1, POLL_MILLISECONDS);
        if (ready > 0)
            return true;
        if (ready < 0)
            retry_or_fail(from);
    }
    return false;
}

static bool was_truncated(const byte_source *from)
{
    unsigned char now[REMEMBERED_BYTES];
    ssize_t size = (ssize_t)from->remembered_size;
    return pread(from->descriptor, now, (size_t)size, from->offset - size) != size ||
           memcmp(now, from->remembered, (size_t)size) != 0;
}

/* A writer keeps to the old file until it has begun the new one. */
static bool was_replaced(const byte_source *from)
{
    file_stamp named = stamp_of_path(from->path), held = stamp_of_descriptor(from->descriptor);
    return named.size && !is_same_file(named, held) && held.size <= from->offset;
}

/* Goes on from a read of a followed file. False if those bytes are not its own. */
static bool follow_file(byte_source *from, const unsigned char *bytes, size_t size)
{
    if (was_truncated(from))
        return false;
    from->offset += (off_t)size;
    if (size) {
        from->remembered_size = MIN(size, REMEMBERED_BYTES);
        memcpy(from->remembered, bytes + size - from->remembered_size, from->remembered_size);
        return true;
    }
    from->ended = was_replaced(from);
    if (from->ended)
        return true;
    poll(NULL, 0, POLL_MILLISECONDS);
    return goes_on(from, true);
}

/* Reads once, after any raw bytes that wait at the start of the block. */
static void read_raw(byte_source *from)
{
    from->stream.next_in = from->raw;
    if (!wait_for_input(from)) {
        from->ended = from->cut_short = true;
        return;
    }
    unsigned char *room = from->raw + from->stream.avail_in;
    ssize_t size = read(from->descriptor, room, sizeof from->raw - from->stream.avail_in);
    if (size < 0) {
        retry_or_fail(from);
        return;
    }
    file_stamp stamp = from->stamp ? stamp_of_descriptor(from->descriptor) : (file_stamp){0};
    if (from->follows_file && !follow_file(from, room, (size_t)size)) {
        from->ended = from->cut_short = true;
        return;
    }
    if (from->stamp && (size || !from->follows_file))
        *from->stamp = stamp;
    from->stream.avail_in += (unsigned)size;
    from->ended |= !size && !from->follows_file;
}

/* Whether raw bytes are waiting. */
static bool fill(byte_source *from)
{
    while (!from->stream.avail_in && !from->ended)
        read_raw(from);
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

/* In a log, no bytes are refused, so these would be learned as text. */
static void refuse_other_compression(const byte_source *from)
{
    static const char *const kinds[][2] = {{"\x28\xb5\x2f\xfd", "zstd"},
                                           {"\3757zXZ", "xz"},
                                           {"\x04\x22\x4d\x18", "lz4"},
                                           {"BZh91AY&SY", "bzip2"},
                                           {"PK\3\4", "zip"}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (from->stream.avail_in >= strlen(kinds[i][0]) &&
            memcmp(from->raw, kinds[i][0], strlen(kinds[i][0])) == 0)
            region_fail(from->memory, GS_INPUT,
                        "%s: this is %s data, and only gzip is read; unpack it, or save it as text",
                        from->label, kinds[i][1]);
}

static bool opens_as_gzip(byte_source *from)
{
    if (fill(from) && from->raw[0] == GZIP_MAGIC[0])
        while (from->stream.avail_in < sizeof GZIP_MAGIC && !from->ended)
            read_raw(from);
    size_t size = MIN(from->stream.avail_in, sizeof GZIP_MAGIC);
    return size && memcmp(from->raw, GZIP_MAGIC, size) == 0;
}

bool bytes_will_come_again(const byte_source *from)
{
    return from->cut_short && from->follows_file;
}

size_t bytes_read(byte_source *from, char *block, size_t room)
{
    if (!from->started) {
        from->started = true;
        from->zipped = opens_as_gzip(from);
        from->follows_file &= !from->zipped;
        refuse_other_compression(from);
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
