/* Aligned columns, printed a page at a time so that a long result needs little memory. */
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "cli/output.h"
#include "cli/verb.h"

enum {
    PAGE_ROWS = 1000,
    WIDEST_COLUMN = 60, /* a longer cell overflows, and does not widen every other row */
    GAP = 2
};

typedef struct {
    bool right_aligned;
    size_t width;
} column;

struct table {
    unsigned indent;
    bool heading_pending;
    char **cells; /* of the page under way, already harmless */
    size_t cell_count, column_count;
    column columns[];
};

table *table_new(unsigned indent, size_t column_count, const char *const *headings)
{
    table *rows = allocated(calloc(1, sizeof *rows + column_count * sizeof(column)));
    rows->indent = indent;
    rows->column_count = column_count;
    rows->cells = allocated(calloc(PAGE_ROWS * column_count, sizeof *rows->cells));
    for (size_t i = 0; i < column_count; i++) {
        rows->columns[i].right_aligned = headings[i][0] == '>';
        rows->heading_pending |= headings[i][1] != '\0';
    }
    for (size_t i = 0; rows->heading_pending && i < column_count; i++)
        table_cell(rows, "%s", headings[i] + 1);
    return rows;
}

/* Spaces are owed until text follows them, so that no line ends in any. */
static char *row_text(const table *rows, size_t first_cell)
{
    char *text = NULL;
    size_t size, owed = rows->indent;
    FILE *line = allocated(open_memstream(&text, &size));
    for (size_t i = 0; i < rows->column_count && first_cell + i < rows->cell_count; i++) {
        const char *cell = rows->cells[first_cell + i];
        const column *place = &rows->columns[i];
        size_t width = display_width(cell);
        size_t padding = place->width > width ? place->width - width : 0;
        owed += place->right_aligned ? padding : 0;
        if (*cell) {
            fprintf(line, "%*s%s", (int)owed, "", cell);
            owed = 0;
        }
        owed += GAP + (place->right_aligned ? 0 : padding);
    }
    return allocated(fclose(line) ? NULL : text);
}

static void print_page(table *rows)
{
    for (size_t first = 0; first < rows->cell_count; first += rows->column_count) {
        char *text = row_text(rows, first);
        if (rows->heading_pending)
            print_bold_line(text);
        else
            print_line("%s", text);
        rows->heading_pending = false;
        free(text);
    }
    while (rows->cell_count)
        free(rows->cells[--rows->cell_count]);
}

void table_cell_of_bytes(table *rows, const char *text, size_t size)
{
    char *cell = harmless_copy(text, size, "");
    column *place = &rows->columns[rows->cell_count % rows->column_count];
    size_t width = display_width(cell);
    if (width > place->width)
        place->width = width < WIDEST_COLUMN ? width : WIDEST_COLUMN;
    rows->cells[rows->cell_count++] = cell;
    if (rows->cell_count == PAGE_ROWS * rows->column_count)
        print_page(rows);
}

void table_cell(table *rows, const char *format, ...)
{
    char *text;
    va_list arguments;
    va_start(arguments, format);
    int size = vasprintf(&text, format, arguments);
    va_end(arguments);
    table_cell_of_bytes(rows, allocated(size < 0 ? NULL : text), (size_t)size);
    free(text);
}

void table_print(table *rows)
{
    print_page(rows);
    free(rows->cells);
    free(rows);
}
