/* When its cache is full, SQLite takes the exclusive lock and writes to the file, and readers wait
 * until the commit. This stands between it and the file, and only pretends to take that lock:
 *
 *     the store       | old pages, untouched | new pages, written at once |
 *     a temporary     |  .  changed  .  .    |
 *
 * Readers go by the page count in the file's header, so they never see the new pages. Just before
 * the commit the lock is really taken, and the changed pages are copied over the old ones. SQLite's
 * journal is the same throughout, so a failure or a kill is undone in the usual way. */
#include "store/spill.h"

#include "store/handle.h"
#include "store/sql.h"

typedef enum {
    IN_CACHE, /* SQLite has not asked for the lock */
    SPILLING, /* it believes that it has the lock */
    DIRECT    /* it has the lock, or the transaction is over */
} spill_state;

struct spill {
    sqlite3_io_methods methods; /* the file's, but for those below; first, to lead to the rest */
    const sqlite3_io_methods *real;
    gs_store *store;
    sqlite3_file *file;
    spill_state state;
    int page_size;
    int64_t old_pages;
    unsigned char *is_changed; /* a bit for each old page */
    sqlite3_vfs *system;
    sqlite3_file *changed; /* holds each such page at its own offset */
};

static spill *spill_of(const sqlite3_file *file)
{
    return (spill *)file->pMethods;
}

/* The file has its own methods back during each call of one. */
static const sqlite3_io_methods *enter(sqlite3_file *file)
{
    return file->pMethods = spill_of(file)->real;
}

static int leave(sqlite3_file *file, spill *pages, int code)
{
    file->pMethods = &pages->methods;
    return code;
}

static bool is_changed(const spill *pages, int64_t page)
{
    return page < pages->old_pages && pages->is_changed[page / 8] >> page % 8 & 1;
}

static int read_page(sqlite3_file *file, void *bytes, int size, sqlite3_int64 offset)
{
    spill *pages = spill_of(file);
    if (pages->state == SPILLING && is_changed(pages, offset / pages->page_size))
        return pages->changed->pMethods->xRead(pages->changed, bytes, size, offset);
    return leave(file, pages, enter(file)->xRead(file, bytes, size, offset));
}

static int write_page(sqlite3_file *file, const void *bytes, int size, sqlite3_int64 offset)
{
    spill *pages = spill_of(file);
    int64_t page = offset / pages->page_size;
    if (pages->state != SPILLING || page >= pages->old_pages)
        return leave(file, pages, enter(file)->xWrite(file, bytes, size, offset));
    pages->is_changed[page / 8] |= 1 << page % 8;
    return pages->changed->pMethods->xWrite(pages->changed, bytes, size, offset);
}

static int truncate_file(sqlite3_file *file, sqlite3_int64 size)
{
    spill *pages = spill_of(file);
    return leave(file, pages, enter(file)->xTruncate(file, size));
}

static int lock_file(sqlite3_file *file, int level)
{
    spill *pages = spill_of(file);
    if (pages->state != IN_CACHE || level != SQLITE_LOCK_EXCLUSIVE)
        return leave(file, pages, enter(file)->xLock(file, level));
    int flags = SQLITE_OPEN_TEMP_DB | SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE |
                SQLITE_OPEN_EXCLUSIVE | SQLITE_OPEN_DELETEONCLOSE;
    int code = pages->system->xOpen(pages->system, NULL, pages->changed, flags, NULL);
    pages->state = code == SQLITE_OK ? SPILLING : IN_CACHE;
    return code;
}

static int unlock_file(sqlite3_file *file, int level)
{
    spill *pages = spill_of(file);
    pages->state = DIRECT;
    return leave(file, pages, enter(file)->xUnlock(file, level));
}

static void release(void *resource)
{
    spill *pages = resource;
    if (pages->changed->pMethods)
        pages->changed->pMethods->xClose(pages->changed);
    if (pages->store->file)
        pages->file->pMethods = pages->real;
}

static int64_t ask(gs_store *store, region *memory, const char *pragma)
{
    region *scratch = region_child(memory);
    int64_t answer = sql_scalar(sql_prepare_text(store, scratch, pragma), 0);
    region_close(scratch);
    return answer;
}

spill *spill_begin(gs_store *store, region *memory)
{
    spill *pages = NEW(memory, spill, 1);
    *pages = (spill){.store = store, .page_size = (int)ask(store, memory, "PRAGMA page_size")};
    sqlite3_file_control(store->db, "main", SQLITE_FCNTL_FILE_POINTER, &pages->file);
    sqlite3_file_control(store->db, "main", SQLITE_FCNTL_VFS_POINTER, &pages->system);
    sqlite3_int64 size;
    sql_check(store, memory, pages->file->pMethods->xFileSize(pages->file, &size));
    pages->old_pages = size / pages->page_size;
    pages->state = pages->old_pages ? IN_CACHE : DIRECT; /* an empty file has no header to go by */
    pages->is_changed = NEW(memory, unsigned char, (size_t)pages->old_pages / 8 + 1);
    pages->changed = region_alloc(memory, 1, (size_t)pages->system->szOsFile);
    pages->methods = *(pages->real = pages->file->pMethods);
    pages->methods.xRead = read_page;
    pages->methods.xWrite = write_page;
    pages->methods.xTruncate = truncate_file;
    pages->methods.xLock = lock_file;
    pages->methods.xUnlock = unlock_file;
    region_defer(memory, release, pages);
    pages->file->pMethods = &pages->methods;
    return pages;
}

static void take_lock(spill *pages, region *memory)
{
    sqlite3_file *file = pages->file;
    int code, attempt = 0;
    do
        code = leave(file, pages, enter(file)->xLock(file, SQLITE_LOCK_EXCLUSIVE));
    while (code == SQLITE_BUSY && handle_wait(pages->store, attempt++));
    sql_check(pages->store, memory, code);
}

void spill_publish(spill *pages, region *memory)
{
    gs_store *store = pages->store;
    sqlite3_file *file = pages->file, *changed = pages->changed;
    if (pages->state == SPILLING) {
        char *bytes = NEW(memory, char, (size_t)pages->page_size);
        sql_check(store, memory, sqlite3_db_cacheflush(store->db));
        sql_check(store, memory, leave(file, pages, enter(file)->xSync(file, SQLITE_SYNC_NORMAL)));
        take_lock(pages, memory);
        pages->state = DIRECT;
        for (int64_t page = 0, size = pages->page_size; page < pages->old_pages; page++) {
            if (!is_changed(pages, page))
                continue;
            sql_check(store, memory,
                      changed->pMethods->xRead(changed, bytes, (int)size, page * size));
            sql_check(store, memory, write_page(file, bytes, (int)size, page * size));
        }
    }
    pages->state = DIRECT;
}
