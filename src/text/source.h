/* A file, a pipe or text in memory, unzipped and decoded, a line at a time. */
#ifndef TEXT_SOURCE_H
#define TEXT_SOURCE_H

#include "text/bytes.h"
#include "text/fingerprint.h"
#include "text/unicode.h"

typedef struct source source;

typedef struct {
    slice text;        /* valid UTF-8 without the line end, and a zero byte; empty if at fault */
    uint64_t number;   /* from 1 */
    const char *fault; /* why the line cannot be read and what to do, or NULL */
    slice bytes;       /* the same as `text`, but whatever a line at fault holds */
} source_line;

size_t source_count(const gs_input *input);
/* The path as given; "-" for standard input, "(text)" for text in memory. */
const char *source_name(const gs_input *input, size_t index);
/* The name for messages. */
const char *source_label(const gs_input *input, size_t index);
/* What follows the name's last dot, less what rotation adds; empty if there is none. */
const char *source_extension(region *memory, const gs_input *input, size_t index);

/* Stays open as long as the region. */
source *source_open(region *memory, const gs_input *input, size_t index, wait_hook waiting);
/* Makes all the text one line, with its line ends as they are. A fault names the true line. */
void source_keep_line_ends(source *from);
/* Raises the limit for a line to that for a row. */
void source_allow_rows(source *from);
/* Makes no line a fault. Each comes as it is, though not much longer than the limit. */
void source_take_any_bytes(source *from);
/* Adds each line to `print`, and keeps its stamp up to date. */
void source_take_print(source *from, fingerprint *print);
/* False at the end. The line is valid until the next call. A binary or cut-off file fails. */
bool source_next(source *from, source_line *line);

#endif
