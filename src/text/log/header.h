/* The headers of log lines. A header is columns, one of them a time; a layout says which. */
#ifndef TEXT_LOG_HEADER_H
#define TEXT_LOG_HEADER_H

#include "text/log/time.h"

enum { MOST_COLUMNS = 10 }; /* after the time */

typedef struct {
    unsigned before; /* columns before the time */
    time_form form;
    char columns[MOST_COLUMNS + 1]; /* those after it, a letter for each */
} header_layout;

typedef struct {
    region *memory;
    VEC(header_layout) known;
    text_buffer text; /* the same, as a store keeps it */
} header_layouts;

typedef struct {
    written_time time; /* FORM_NONE if the line has no header */
    size_t end;
} header;

/* `text` may be NULL. */
header_layouts layouts_read(region *memory, const char *text);
void layouts_learn(header_layouts *layouts, const slice *lines, size_t count);
header header_of(const header_layouts *layouts, slice line);

#endif
