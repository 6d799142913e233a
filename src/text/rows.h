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

#define USUAL_DELIMITERS "\t;,|"

typedef struct {
    char delimiter;
    bool is_given;      /* otherwise the first line may show another */
    const char *column; /* a name that the header should have, or NULL */
} row_layout;

/* Between tabs, a line whose quotes are not CSV's quoting is taken as it stands. */
row_reader *rows_open(reader *r, row_layout layout);
/* As the first row has settled it. */
char rows_delimiter(const row_reader *rows);
/* The next row that holds anything, or false at the end. It is valid until the next call. */
bool rows_next(row_reader *rows, table_row *row);

#endif
