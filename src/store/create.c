/* A new store is written beside its path and renamed into place, so that it appears whole or not
 * at all. Creators wait their turn on a lock file: on NFS and SMB, flock on the store itself would
 * conflict with SQLite's locks. One that was killed leaves both files, and the next takes over. */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "store/handle.h"
#include "store/sql.h"

typedef struct {
    gs_store *store;
    const char *path, *unfinished;
    int descriptor;
    bool locked;
} lock_file;

static _Noreturn void fail_to_create(const gs_store *store, region *memory)
{
    region_fail(memory, GS_IO,
                "%s: cannot create the store: %s; check that its folder exists and is writable",
                store->name, strerror(errno));
}

static const char *unfinished_path(const gs_store *store, region *memory)
{
    return region_format(memory, "%s-unfinished", store->path);
}

bool store_file_exists(gs_store *store, region *memory)
{
    struct stat status;
    if (stat(store->path, &status) == 0) {
        if (!S_ISREG(status.st_mode))
            region_fail(memory, GS_STORE, "%s: not a gramstore store, but %s; name a file",
                        store->name, S_ISDIR(status.st_mode) ? "a folder" : "a pipe or a device");
        if (status.st_size == 1) /* SQLite would take it for an empty file, and overwrite it */
            sql_check(store, memory, SQLITE_NOTADB);
        return true;
    }
    if (errno != ENOENT)
        region_fail(memory, GS_IO, "%s: %s; check the path", store->name, strerror(errno));
    if (lstat(store->path, &status) == 0 && S_ISLNK(status.st_mode))
        region_fail(memory, GS_NOT_FOUND,
                    "%s: the link leads to no file; give the store's own path", store->name);
    return false;
}

/* False once the creator that had it has removed it. */
static bool is_in_place(const lock_file *file)
{
    struct stat held, named;
    return fstat(file->descriptor, &held) == 0 && stat(file->path, &named) == 0 &&
           held.st_dev == named.st_dev && held.st_ino == named.st_ino;
}

static void release(void *resource)
{
    lock_file *file = resource;
    handle_disconnect(file->store);
    if (file->locked && is_in_place(file)) {
        unlink(file->unfinished);
        unlink(file->path);
    }
    if (file->descriptor >= 0)
        close(file->descriptor);
    file->descriptor = -1;
    file->locked = false;
}

static void lock(lock_file *file, region *memory)
{
    file->descriptor = open(file->path, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0644);
    if (file->descriptor < 0)
        fail_to_create(file->store, memory);
    for (int attempt = 0; flock(file->descriptor, LOCK_EX | LOCK_NB) != 0; attempt++) {
        if (errno != EWOULDBLOCK)
            fail_to_create(file->store, memory);
        if (!handle_wait(file->store, attempt))
            sql_check(file->store, memory, SQLITE_BUSY);
    }
    file->locked = true;
}

bool creation_begin(gs_store *store, region *memory)
{
    region *hold = region_child(memory);
    lock_file *file = NEW(memory, lock_file, 1);
    *file = (lock_file){store, region_format(memory, "%s-lock", store->path),
                        unfinished_path(store, memory), -1, false};
    region_defer(hold, release, file);
    for (lock(file, memory); !is_in_place(file); lock(file, memory))
        release(file);
    if (store_file_exists(store, memory)) {
        region_close(hold);
        return false;
    }
    int emptied = open(file->unfinished, O_RDWR | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0644);
    if (emptied < 0)
        fail_to_create(store, memory);
    close(emptied);
    handle_connect(store, memory, file->unfinished, &store->file);
    sql_script(store, memory, "PRAGMA journal_mode = MEMORY");
    return true;
}

/* As in SQLite, a folder that cannot be synced is no failure: some file systems refuse. */
static void sync_folder(const char *folder)
{
    int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
}

void creation_finish(gs_store *store, region *memory)
{
    const char *name = strrchr(store->path, '/') + 1;
    const char *folder = region_copy(memory, store->path, (size_t)(name - store->path));
    handle_disconnect(store);
    struct stat status;
    if (stat(store->path, &status) == 0 && status.st_size > 0)
        region_fail(memory, GS_BUSY,
                    "%s: another program made this file meanwhile; run the command again",
                    store->name);
    /* What a deleted store left behind would be played into this one. */
    unlink(region_format(memory, "%s-journal", store->path));
    unlink(region_format(memory, "%s-wal", store->path));
    if (rename(unfinished_path(store, memory), store->path) != 0)
        fail_to_create(store, memory);
    sync_folder(folder);
}
