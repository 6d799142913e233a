/* libcsv is fed a line at a time, since it neither counts lines nor limits a field. */
#include "text/rows.h"

#include <csv.h>
#include <inttypes.h>

#include "text/limits.h"

struct row_reader {
    reader *from;
    struct csv_parser parser;
    char delimiter;
    bool bare_quotes;
    /* The row so far. Room is made before libcsv runs, since its callbacks must not fail. */
    text_buffer bytes;
    id_list ends; /* of each cell */
    size_t size;  /* of its lines */
    uint64_t first_line;
    bool complete;
    VEC(slice) cells;
};

static void release(void *resource)
{
    csv_free(resource);
}

static void start_parser(row_reader *rows)
{
    csv_init(&rows->parser, CSV_STRICT | CSV_STRICT_FINI);
    csv_set_delim(&rows->parser, (unsigned char)rows->delimiter);
}

row_reader *rows_open(reader *r, char delimiter, bool bare_quotes)
{
    row_reader *rows = NEW(r->memory, row_reader, 1);
    *rows = (row_reader){.from = r, .delimiter = delimiter, .bare_quotes = bare_quotes};
    start_parser(rows);
    region_defer(r->memory, release, &rows->parser);
    return rows;
}

static void take_cell(void *bytes, size_t size, void *context)
{
    row_reader *rows = context;
    if (size)
        memcpy(rows->bytes.at + rows->bytes.count, bytes, size);
    rows->bytes.count += size;
    rows->ends.at[rows->ends.count++] = (uint32_t)rows->bytes.count;
}

static void take_row_end(int terminator, void *context)
{
    (void)terminator;
    ((row_reader *)context)->complete = true;
}

static void forget_row(row_reader *rows)
{
    rows->bytes.count = rows->ends.count = rows->size = 0;
    rows->complete = false;
}

/* False if the quotes are malformed. */
static bool feed(row_reader *rows, slice line)
{
    region *memory = rows->from->memory;
    vec_reserve(memory, &rows->bytes, rows->size);
    vec_reserve(memory, &rows->ends, rows->ends.count + line.size + 1);
    /* Its buffer grows by this much at a time. */
    csv_set_blk_size(&rows->parser, rows->size + 1);
    struct csv_parser *parser = &rows->parser;
    if (csv_parse(parser, line.at, line.size, take_cell, take_row_end, rows) == line.size &&
        csv_parse(parser, "\n", 1, take_cell, take_row_end, rows) == 1)
        return true;
    if (csv_error(parser) != CSV_EPARSE)
        region_out_of_memory(memory);
    csv_free(parser);
    start_parser(rows);
    forget_row(rows);
    return false;
}

static void take_as_it_stands(row_reader *rows, slice line)
{
    for (size_t start = 0, end = 0; end <= line.size; end++)
        if (end == line.size || line.at[end] == rows->delimiter) {
            take_cell((char *)line.at + start, end - start, rows);
            start = end + 1;
        }
    rows->complete = true;
}

static _Noreturn void fail_unclosed(const row_reader *rows, const char *until)
{
    reader_fail(rows->from, rows->first_line,
                "a quote opened in this row is unclosed %s; close it, and write a quote inside a "
                "quoted field twice",
                until);
}

static void take_line(row_reader *rows, const source_line *line)
{
    reader *r = rows->from;
    bool first = !rows->size;
    if (first)
        rows->first_line = line->number;
    if (line->fault && !first)
        reader_fail(r, line->number, "%s", line->fault);
    if (first && !trimmed(line->text).size)
        return;
    rows->size += line->text.size + 1;
    if (rows->size > MAX_LINE_BYTES + 1)
        fail_unclosed(rows, region_format(r->memory, "after %d MiB, the limit for a row",
                                          MAX_LINE_BYTES >> 20));
    if (feed(rows, line->text))
        return;
    if (!first)
        fail_unclosed(rows,
                      region_format(r->memory, "at a stray quote on line %" PRIu64, line->number));
    if (rows->bare_quotes)
        take_as_it_stands(rows, line->text);
    else
        reader_reject(r, line->number,
                      "a stray quote; name the separator with --delimiter if it is not '%c', or "
                      "put the whole field in quotes and write each quote inside it twice",
                      rows->delimiter);
}

/* False if every cell is blank. */
static bool gather_cells(row_reader *rows, table_row *row)
{
    bool filled = false;
    size_t start = 0;
    rows->cells.count = 0;
    for_each (end, &rows->ends) {
        slice cell = slice_between(buffer_slice(&rows->bytes), start, *end);
        vec_push(rows->from->memory, &rows->cells, cell);
        filled = filled || trimmed(cell).size;
        start = *end;
    }
    *row = (table_row){rows->cells.at, rows->cells.count, rows->first_line};
    forget_row(rows);
    return filled;
}

bool rows_next(row_reader *rows, table_row *row)
{
    for (source_line line; reader_next(rows->from, &line);) {
        take_line(rows, &line);
        if (rows->complete && gather_cells(rows, row))
            return true;
    }
    if (rows->size)
        fail_unclosed(rows, "at the end of the file");
    return false;
}
