/* The bytes of a file or a pipe, unzipped if they are gzip data. */
#ifndef TEXT_BYTES_H
#define TEXT_BYTES_H

#include "base/region.h"

typedef struct byte_source byte_source;

/* Called before waiting on a pipe or a terminal that has nothing to read. */
typedef struct {
    void (*call)(void *context);
    void *context;
} wait_hook;

/* "-" is standard input. `label` names it in messages. It stays open as long as the region. */
byte_source *bytes_open(region *memory, const char *path, const char *label, wait_hook before_wait);
/* Returns as soon as there are any bytes; 0 only at the end. */
size_t bytes_read(byte_source *from, char *block, size_t room);

#endif
