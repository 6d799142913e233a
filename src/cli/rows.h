/* A query's rows on standard output. Each function steps the statement, and is false if it fails.
 */
#ifndef CLI_ROWS_H
#define CLI_ROWS_H

#include <sqlite3.h>
#include <stdbool.h>
#include <stddef.h>

/* Aligned columns. */
bool print_rows(sqlite3_stmt *statement);
/* An array of objects. A blob, or text that is not UTF-8, is {"hex": "..."}. */
bool print_rows_as_json(sqlite3_stmt *statement);
/* With a header. Text that a spreadsheet would run as a formula gets a leading apostrophe. */
bool print_rows_as_csv(sqlite3_stmt *statement);
/* One field of text, in the same way. */
void print_csv_text(const char *bytes, size_t byte_count);

#endif
