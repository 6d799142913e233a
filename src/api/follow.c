/* gs_learn with `follow`. Being cancelled is how it ends, so that is noticed only between reads,
 * and what has been read by then is committed. */
#include <time.h>

#include "api/learning.h"
#include "store/sources.h"
#include "store/transaction.h"

/* Soon enough for someone who watches, and under ten thousand versions a day. */
static const double USUAL_SECONDS = 10;

typedef struct {
    learning *call;
    region *memory; /* lasts for one file */
    gs_monitor callers;
    follower watch;
    backlog *waiting;
    bool has_caught_up;
    double next_commit;
} following;

static double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / NANOSECONDS;
}

static bool is_stopped(const following *f)
{
    return f->callers.cancelled && f->callers.cancelled(f->callers.context);
}

static bool has_news(const backlog *waiting)
{
    return spool_size(waiting->arrivals) > 0;
}

static void set_timer(following *f)
{
    double every = f->call->options.every;
    f->next_commit = seconds_now() + (every > 0 ? every : USUAL_SECONDS);
}

static void take_backlog(region *scratch, void *context)
{
    const following *f = context;
    learning_take(f->call, scratch, f->waiting);
}

/* Another writer may hold the store for long, as in a rebuild. The backlog then waits for the
 * next commit, unless a part of it may already have become a version. */
static bool commit_unless_busy(following *f)
{
    waiting_source before = *f->waiting->sources.at;
    gs_error error;
    gs_status status = region_try(f->memory, take_backlog, f, &error);
    if (status == GS_BUSY && !f->call->options.batch_size) {
        *f->waiting->sources.at = before;
        return false;
    }
    if (status != GS_OK)
        region_fail(f->memory, status, "%s", error.message);
    return true;
}

/* What a file already holds is read whole first, since a part may not show that it was read. */
static bool goes_on(void *context, bool caught_up)
{
    following *f = context;
    f->has_caught_up |= caught_up;
    if (is_stopped(f))
        return false;
    if (!f->has_caught_up || seconds_now() < f->next_commit)
        return true;
    f->watch.flush(f->watch.reading);
    if (has_news(f->waiting) && commit_unless_busy(f))
        f->watch.clear(f->watch.reading);
    set_timer(f);
    return true;
}

/* Returns the file's stamp as of the last that was read. */
static file_stamp read_file(following *f, region *memory, const char *path, follower *watch)
{
    gs_input input = f->call->input;
    input.paths = &path;
    input.path_count = path != NULL;
    f->memory = region_child(memory);
    f->waiting = learning_backlog(f->call, f->memory);
    f->has_caught_up = false;
    backlog_read(f->waiting, &input, f->call->splitter, watch);
    if (has_news(f->waiting) && (!watch || f->has_caught_up || !is_stopped(f)))
        learning_take(f->call, f->memory, f->waiting);
    file_stamp read = f->waiting->sources.at->print->stamp;
    region_close(f->memory);
    return read;
}

/* Lines may have been written, and the log rotated, since it was last read. */
static void read_rotated_files(following *f, region *memory, const char *path)
{
    region *scratch = region_child(memory), *reading = region_child(scratch);
    file_place place = place_of_path(scratch, path);
    int64_t since = place.folder && store_try_reading(f->call->store, reading)
                        ? sources_last_write(f->call->store, reading, place)
                        : 0;
    region_close(reading);
    rotated_list rotated = since ? rotated_files(scratch, place) : (rotated_list){0};
    for_each (file, &rotated)
        if (file->stamp.modified >= since)
            read_file(f, scratch, file->path, NULL);
    region_close(scratch);
}

static void restore_monitor(void *context)
{
    const following *f = context;
    region_watch(store_region(f->call->store), &f->callers);
}

void learning_follow(learning *l, region *memory)
{
    if (l->input.path_count > 1 || l->options.each_file || l->options.label.tag || l->options.again)
        region_fail(memory, GS_USAGE,
                    "--follow reads one file or pipe, and makes many versions; give one FILE, and "
                    "leave out --each-file, --tag and --again");
    following *f = NEW(memory, following, 1);
    *f = (following){l, .callers = region_monitor(memory), .watch = {goes_on, .context = f}};
    region_defer(memory, restore_monitor, f);
    region_watch(store_region(l->store),
                 &(gs_monitor){.progress = f->callers.progress, .context = f->callers.context});
    const char *path = l->input.path_count ? l->input.paths[0] : NULL;
    bool is_file = path && !source_is_anonymous(path) && stamp_of_path(path).inode;
    for (bool has_changed = true; has_changed && !is_stopped(f);) {
        if (is_file)
            read_rotated_files(f, memory, path);
        file_stamp read = read_file(f, memory, path, &f->watch);
        file_stamp now = is_file ? stamp_of_path(path) : read;
        has_changed = memcmp(&now, &read, sizeof now) != 0;
    }
}
