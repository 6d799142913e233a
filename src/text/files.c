#include "text/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

static int64_t nanoseconds(struct statx_timestamp time)
{
    return (int64_t)((uint64_t)time.tv_sec * NANOSECONDS + time.tv_nsec);
}

static file_stamp stamp_at(int descriptor, const char *path, int flags)
{
    struct statx file;
    if (statx(descriptor, path, flags, STATX_BASIC_STATS | STATX_BTIME, &file) != 0 ||
        !S_ISREG(file.stx_mode))
        return (file_stamp){0};
    return (file_stamp){(int64_t)file.stx_ino,
                        file.stx_mask & STATX_BTIME ? nanoseconds(file.stx_btime) : 0,
                        nanoseconds(file.stx_mtime), (int64_t)file.stx_size};
}

file_stamp stamp_of_descriptor(int descriptor)
{
    return stamp_at(descriptor, "", AT_EMPTY_PATH);
}

file_stamp stamp_of_path(const char *path)
{
    return stamp_at(AT_FDCWD, path, 0);
}

file_place place_of_path(region *memory, const char *path)
{
    char resolved[PATH_MAX];
    if (!stamp_of_path(path).inode || !realpath(path, resolved))
        return (file_place){0};
    const char *name = strrchr(resolved, '/') + 1;
    return (file_place){region_copy(memory, resolved, (size_t)(name - resolved)),
                        region_copy(memory, name, strlen(name))};
}

static size_t without_ending(const char *name, size_t size, const char *ending)
{
    size_t length = strlen(ending);
    return size > length && strncasecmp(name + size - length, ending, length) == 0 ? size - length
                                                                                   : size;
}

/* Takes off a number or a date, with the mark before it. */
static size_t without_number(const char *name, size_t size)
{
    size_t start = size;
    while (start > 1 && strchr("0123456789.-_", name[start - 1]))
        start--;
    while (start < size && !strchr(".-", name[start]))
        start++;
    return start + 1 < size ? start : size;
}

const char *unrotated_name(region *memory, const char *name)
{
    size_t size = without_ending(name, strlen(name), ".gz");
    size_t stem = without_ending(name, size, ".log");
    return region_format(memory, "%.*s%.*s", (int)without_number(name, stem), name,
                         (int)(size - stem), name + stem);
}

bool is_rotated_name(region *memory, const char *name)
{
    return strlen(unrotated_name(memory, name)) < without_ending(name, strlen(name), ".gz");
}

static void close_folder(void *folder)
{
    closedir(folder);
}

static int by_last_write(const void *left, const void *right)
{
    const rotated_file *a = left, *b = right;
    int order = ORDER(a->stamp.modified, b->stamp.modified);
    return order ? order : strverscmp(b->path, a->path);
}

/* While a file is being compressed, both forms are there. */
static bool is_being_compressed(region *memory, const char *path)
{
    size_t size = without_ending(path, strlen(path), ".gz");
    return path[size] && access(region_copy(memory, path, size), F_OK) == 0;
}

rotated_list rotated_files(region *memory, file_place log)
{
    rotated_list found = {0};
    DIR *folder = opendir(log.folder);
    if (!folder && errno == ENOMEM)
        region_out_of_memory(memory);
    if (!folder)
        return found;
    region *scratch = region_child(memory);
    region_defer(scratch, close_folder, folder);
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (!is_rotated_name(scratch, entry->d_name) ||
            strcmp(unrotated_name(scratch, entry->d_name), log.name) != 0)
            continue;
        const char *path = region_format(memory, "%s%s", log.folder, entry->d_name);
        file_stamp stamp = stamp_of_path(path);
        if (stamp.inode && !is_being_compressed(scratch, path))
            vec_push(memory, &found, (rotated_file){path, stamp});
    }
    region_close(scratch);
    vec_sort(&found, by_last_write);
    return found;
}
