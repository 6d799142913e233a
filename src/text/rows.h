/* The rows of a CSV or TSV file, through libcsv. */
#ifndef TEXT_ROWS_H
#define TEXT_ROWS_H

#include "text/reader.h"

typedef struct row_reader row_reader;

typedef struct {
    const slice *cells;
    size_t count;
    uint64_t line; /* on which it starts */
} table_row;

/* With `bare_quotes`, a line whose quotes are not CSV's quoting is taken as it stands. */
row_reader *rows_open(reader *r, char delimiter, bool bare_quotes);
/* The next row that holds anything, or false at the end. It is valid until the next call. */
bool rows_next(row_reader *rows, table_row *row);

#endif
