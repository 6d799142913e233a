#include "support/faults.h"

#include <signal.h>
#include <sqlite3.h>
#include <stddef.h>

static sqlite3_vfs *real_vfs;
static struct {
    bool armed, struck;
    fault_kind kind;
    long calls_left;
} plan;

/* The real file lies at the start of SQLite's space for it, and this follows. */
typedef struct {
    sqlite3_io_methods faulty;
    const sqlite3_io_methods *real;
} file_methods;

void faults_arm(fault_kind kind, long calls)
{
    plan.armed = true;
    plan.struck = false;
    plan.kind = kind;
    plan.calls_left = calls;
}

bool faults_disarm(void)
{
    plan.armed = false;
    return plan.struck;
}

static bool is_due(void)
{
    if (!plan.armed || plan.kind == FAULT_READ_ONLY || plan.calls_left-- > 0)
        return false;
    plan.struck = true;
    plan.armed = plan.kind != FAULT_IO_ONCE;
    return true;
}

/* For any call but a write. */
static bool strikes(void)
{
    if (plan.kind == FAULT_DISK_FULL || !is_due())
        return false;
    if (plan.kind == FAULT_KILL)
        raise(SIGKILL);
    return true;
}

static const sqlite3_io_methods *real(const sqlite3_file *file)
{
    return ((const file_methods *)file->pMethods)->real;
}

static int faulty_read(sqlite3_file *file, void *bytes, int size, sqlite3_int64 offset)
{
    return strikes() ? SQLITE_IOERR_READ : real(file)->xRead(file, bytes, size, offset);
}

static int faulty_write(sqlite3_file *file, const void *bytes, int size, sqlite3_int64 offset)
{
    if (!is_due())
        return real(file)->xWrite(file, bytes, size, offset);
    if (plan.kind == FAULT_DISK_FULL)
        return SQLITE_FULL;
    real(file)->xWrite(file, bytes, size / 2, offset);
    if (plan.kind == FAULT_KILL)
        raise(SIGKILL);
    return SQLITE_IOERR_WRITE;
}

static int faulty_truncate(sqlite3_file *file, sqlite3_int64 size)
{
    return strikes() ? SQLITE_IOERR_TRUNCATE : real(file)->xTruncate(file, size);
}

static int faulty_sync(sqlite3_file *file, int flags)
{
    (void)file, (void)flags;
    return strikes() ? SQLITE_IOERR_FSYNC : SQLITE_OK;
}

static int faulty_lock(sqlite3_file *file, int level)
{
    return strikes() ? SQLITE_IOERR_LOCK : real(file)->xLock(file, level);
}

static int faulty_delete(sqlite3_vfs *vfs, const char *path, int sync_folder)
{
    (void)vfs, (void)sync_folder;
    return strikes() ? SQLITE_IOERR_DELETE : real_vfs->xDelete(real_vfs, path, 0);
}

static int faulty_open(sqlite3_vfs *vfs, const char *path, sqlite3_file *file, int flags,
                       int *granted)
{
    (void)vfs;
    file->pMethods = NULL;
    if (strikes())
        return SQLITE_CANTOPEN;
    if (plan.armed && plan.kind == FAULT_READ_ONLY && path) {
        if (flags & SQLITE_OPEN_CREATE)
            return SQLITE_CANTOPEN;
        flags = (flags & ~SQLITE_OPEN_READWRITE) | SQLITE_OPEN_READONLY;
    }
    int code = real_vfs->xOpen(real_vfs, path, file, flags, granted);
    if (file->pMethods) {
        file_methods *methods = (file_methods *)((char *)file + real_vfs->szOsFile);
        *methods = (file_methods){*file->pMethods, file->pMethods};
        methods->faulty.xRead = faulty_read;
        methods->faulty.xWrite = faulty_write;
        methods->faulty.xTruncate = faulty_truncate;
        methods->faulty.xSync = faulty_sync;
        methods->faulty.xLock = faulty_lock;
        file->pMethods = &methods->faulty;
    }
    return code;
}

int faults_install(void **state)
{
    (void)state;
    static sqlite3_vfs faulty;
    real_vfs = sqlite3_vfs_find("unix");
    faulty = *real_vfs;
    faulty.zName = "faulty";
    faulty.szOsFile += (int)sizeof(file_methods);
    faulty.xOpen = faulty_open;
    faulty.xDelete = faulty_delete;
    return sqlite3_vfs_register(&faulty, 1);
}
