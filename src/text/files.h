/* What the file system says of a file, and the names that rotation gives a log. */
#ifndef TEXT_FILES_H
#define TEXT_FILES_H

#include "base/vec.h"

enum { NANOSECONDS = 1000000000 }; /* in a second */

/* All zero for what is no regular file. Times are in nanoseconds since 1970. */
typedef struct {
    int64_t inode;
    int64_t created; /* 0 where it is not kept; it tells a file from one that reuses its inode */
    int64_t modified, size;
} file_stamp;

file_stamp stamp_of_descriptor(int descriptor);
file_stamp stamp_of_path(const char *path);

static inline bool is_same_file(file_stamp a, file_stamp b)
{
    return a.inode && a.inode == b.inode && a.created == b.created;
}

/* Where a path leads, after any links. */
typedef struct {
    const char *folder; /* absolute, and ending in '/'; NULL if it is no regular file */
    const char *name;
} file_place;

file_place place_of_path(region *memory, const char *path);

/* The name before rotation: app.log for app.log.1, app.log-20270101.gz or app.1.log. A name that
 * is not rotated only loses any ".gz". */
const char *unrotated_name(region *memory, const char *name);
bool is_rotated_name(region *memory, const char *name);

typedef struct {
    const char *path;
    file_stamp stamp;
} rotated_file;

typedef VEC(rotated_file) rotated_list;

/* The files beside a log that have its rotated names, the least recently written first. */
rotated_list rotated_files(region *memory, file_place log);

#endif
