/* Log lines. Each is a header, which holds its time, and a message of words, marks and values:
 *
 *     Jun  9 06:06:20 gate sshd[412]: Failed password for root from 10.0.0.7 port 4242
 *     `---------- header ------------'                              `value-'      `--'
 *
 * The message with each value replaced by the token "<*>" is the line's sentence. */
#ifndef TEXT_LOG_LOG_H
#define TEXT_LOG_LOG_H

#include "text/log/dirt.h"
#include "text/unicode.h"

typedef struct log_cutter log_cutter;

typedef struct {
    uint32_t start, end; /* in bytes of the line; a value may be empty, as in `user=` */
    bool is_value;
} log_token;

typedef struct {
    bool has_header; /* a line without one continues a record that has one */
    bool has_time;
    int64_t time;     /* in milliseconds since 1970, UTC */
    uint32_t message; /* the byte at which the header ends */
    const log_token *tokens;
    uint32_t count; /* 0 only for a blank line */
} log_line;

/* `layouts` is what log_layouts gave before, or NULL. `now`, in seconds since 1970, settles a
 * missing year or date: the latest one that is no more than a day after it. */
log_cutter *log_cutter_new(region *memory, const char *layouts, int64_t now);

/* Changes `now`, as for a batch with a date of its own. */
void log_set_now(log_cutter *cutter, int64_t now);

enum { LOG_SAMPLE_LINES = 1000 };
/* Learns the layouts of headers that it does not know from the first lines of a source. */
void log_learn_layouts(log_cutter *cutter, const slice *lines, size_t count);
/* All that it knows, as a line of text. It only grows. */
const char *log_layouts(const log_cutter *cutter);

/* Takes valid UTF-8. The tokens are valid until the next call. */
log_line log_cut(log_cutter *cutter, slice line);

/* The time that is all of `text`, in any form that a header may have. False if it is none. */
bool log_time_of(slice text, int64_t now, int64_t *time);

/* Any bytes as valid UTF-8, without zero bytes or terminal codes, and cut off at the limit. The
 * result lies in `line`, or in `mended` if anything had to change. */
slice log_mend(region *memory, slice line, text_buffer *mended, log_dirt *dirt);

#endif
