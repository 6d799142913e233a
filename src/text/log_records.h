/* Sentences under --tokens log. The first of a source are held back to learn their headers from.
 * A line without a header may continue the one before it. For a backlog, each is parted into a
 * mould and values, and only a new mould is cut into tokens. */
#ifndef TEXT_LOG_RECORDS_H
#define TEXT_LOG_RECORDS_H

#include "text/reader.h"

log_records *log_records_new(reader *r, log_cutter *cutter);
void log_records_add(log_records *log, const record *came);
/* Passes on all that is held back. A record that is continued later comes again, whole. */
void log_records_flush(log_records *log);

#endif
