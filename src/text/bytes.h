/* The bytes of a file or a pipe, unzipped if they are gzip data. */
#ifndef TEXT_BYTES_H
#define TEXT_BYTES_H

#include "text/files.h"

typedef struct byte_source byte_source;

/* Either function may be NULL. */
typedef struct {
    /* Called before waiting on a pipe or a terminal that has nothing to read. */
    void (*before_wait)(void *context);
    /* With this, a file ends only when it is rotated or truncated. It is asked before each read and
     * during each wait, and ends the input by returning false. */
    bool (*goes_on)(void *context, bool caught_up);
    void *context;
} wait_hook;

/* "-" is standard input. `label` names it in messages. It stays open as long as the region. */
byte_source *bytes_open(region *memory, const char *path, const char *label, wait_hook waiting);
/* Keeps `*stamp` as it is at each read. */
void bytes_keep_stamp(byte_source *from, file_stamp *stamp);
/* Returns as soon as there are any bytes; 0 only at the end. */
size_t bytes_read(byte_source *from, char *block, size_t room);
/* Whether a followed file was left before its end, so that a later reading will have the rest. */
bool bytes_will_come_again(const byte_source *from);

#endif
