/* Dates and times as programs write them. */
#ifndef TEXT_LOG_TIME_H
#define TEXT_LOG_TIME_H

#include "text/unicode.h"

/* Stores know a form by its letter. */
typedef enum {
    FORM_NONE,
    FORM_NUMERIC = 'n', /* 2027-01-05 17:01:30, 17/06/09 20:10:53, 03-17 16:13:47 */
    FORM_NAMED = 'm',   /* Jan  5 17:01:30, 05/Jan/2027:17:01:30 +0000 */
    FORM_COMPACT = 'p', /* 270105 170130, 20270105T170130, 0105 17:01:30 */
    FORM_CLOCK = 'c',   /* 17:01:30 */
    FORM_EPOCH = 'e',   /* 1799168490, also in milli-, micro- or nanoseconds */
    FORM_UPTIME = 'u'   /* the kernel's [ 12.345678], which is no time of day */
} time_form;

enum { UNWRITTEN = -1 };

typedef struct {
    time_form form;
    size_t end;
    int year, month, day; /* each may be UNWRITTEN */
    int64_t microseconds; /* since that day began in UTC */
} written_time;

/* A date, a clock or both, starting exactly at `at`. Its extent depends on where the digits are,
 * and not on what they are. */
written_time time_at(slice text, size_t at);
/* Seconds since 1970, or since a machine started. Only a header has those. */
written_time counter_at(slice text, size_t at);
/* Milliseconds since 1970; false if there is no such time. `now` is as for log_cutter_new. */
bool time_settle(const written_time *written, int64_t now, int64_t *time);

#endif
