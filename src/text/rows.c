/* libcsv is fed a line at a time, since it neither counts lines nor limits a field. */
#include "text/rows.h"

#include <csv.h>
#include <inttypes.h>

#include "text/limits.h"

struct row_reader {
    reader *from;
    struct csv_parser parser;
    row_layout layout;
    /* The row so far. Room is made before libcsv runs, since its callbacks must not fail. */
    text_buffer bytes;
    id_list ends; /* of each cell */
    size_t size;  /* of its lines */
    uint64_t first_line;
    bool complete;
    VEC(slice) cells;
    bool started, skips_quoted_cell;
    /* Between tabs, a quote may prove to be plain text, and the lines after it are read again. */
    region *copies;
    VEC(source_line) held;
    size_t row_start, next_held;
};

static void release(void *resource)
{
    csv_free(resource);
}

static void start_parser(row_reader *rows)
{
    csv_init(&rows->parser, CSV_STRICT | CSV_STRICT_FINI);
    csv_set_delim(&rows->parser, (unsigned char)rows->layout.delimiter);
}

row_reader *rows_open(reader *r, row_layout layout)
{
    row_reader *rows = NEW(r->memory, row_reader, 1);
    *rows = (row_reader){.from = r, .layout = layout};
    source_allow_rows(r->lines);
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

static void start_again(row_reader *rows)
{
    csv_free(&rows->parser);
    start_parser(rows);
    forget_row(rows);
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
    return false;
}

static void take_as_it_stands(row_reader *rows, slice line)
{
    start_again(rows);
    for (size_t start = 0, end = 0; end <= line.size; end++)
        if (end == line.size || line.at[end] == rows->layout.delimiter) {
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

/* ---- The separator ---- */

static bool has_cell(region *memory, slice line, char delimiter, const char *name)
{
    for (size_t start = 0, end = 0; end <= line.size; end++) {
        if (end < line.size && line.at[end] != delimiter)
            continue;
        slice cell = trimmed(slice_between(line, start, end));
        if (cell.size > 1 && cell.at[0] == '"' && cell.at[cell.size - 1] == '"')
            cell = slice_between(cell, 1, cell.size - 1);
        if (names_match(memory, cell, slice_of(name)))
            return true;
        start = end + 1;
    }
    return false;
}

/* True if the line only names it, as Excel's "sep=;" does. */
static bool settle_delimiter(row_reader *rows, slice first)
{
    row_layout *layout = &rows->layout;
    bool is_hint = first.size == strlen("sep=;") && memcmp(first.at, "sep=", strlen("sep=")) == 0 &&
                   is_one_of(first.at[first.size - 1], USUAL_DELIMITERS);
    region *scratch = region_child(rows->from->memory);
    if (is_hint && !layout->is_given)
        layout->delimiter = first.at[first.size - 1];
    else if (layout->column && !layout->is_given &&
             !has_cell(scratch, first, layout->delimiter, layout->column))
        for (const char *other = USUAL_DELIMITERS; *other; other++)
            if (!memchr(first.at, layout->delimiter, first.size) &&
                has_cell(scratch, first, *other, layout->column))
                layout->delimiter = *other;
    region_close(scratch);
    start_again(rows);
    return is_hint;
}

/* ---- Quotes that go wrong ---- */

/* By the lenient rule that a quote counts only at the start of a cell. */
static bool ends_in_quoted_cell(slice line, char delimiter, bool quoted)
{
    bool may_open = !quoted;
    for (const char *c = line.at; c < line.at + line.size; c++) {
        bool closes = quoted && *c == '"';
        quoted = quoted ? !closes : may_open && *c == '"';
        may_open = closes || (!quoted && (*c == delimiter || (may_open && *c == ' ')));
    }
    return quoted;
}

/* Once a row has been rejected, the lines inside its quoted cells are no rows. */
static void skip_row(row_reader *rows, const source_line *line, bool is_first)
{
    start_again(rows);
    rows->skips_quoted_cell = rows->layout.delimiter != '\t' &&
                              ends_in_quoted_cell(line->bytes, rows->layout.delimiter, !is_first);
}

static size_t count_tabs(slice line)
{
    size_t count = 0;
    for (size_t i = 0; i < line.size; i++)
        count += line.at[i] == '\t';
    return count;
}

/* TSV is often written with no quoting, and then a quotation over several rows is like one cell. */
static bool joins_rows(const row_reader *rows)
{
    if (rows->layout.is_given || rows->next_held - rows->row_start < 2 || rows->ends.count < 2)
        return false;
    for (size_t i = rows->row_start; i < rows->next_held; i++)
        if (rows->held.at[i].text.size && count_tabs(rows->held.at[i].text) != rows->ends.count - 1)
            return false;
    return true;
}

static void take_first_line_alone(row_reader *rows)
{
    take_as_it_stands(rows, rows->held.at[rows->row_start].text);
    rows->next_held = rows->row_start + 1;
}

static bool next_line(row_reader *rows, source_line *line)
{
    if (!rows->size && rows->next_held == rows->held.count) {
        region_close(rows->copies);
        rows->copies = NULL;
        rows->held.count = rows->next_held = 0;
    }
    if (!rows->size)
        rows->row_start = rows->next_held;
    if (rows->next_held < rows->held.count) {
        *line = rows->held.at[rows->next_held++];
        return true;
    }
    if (!source_next(rows->from->lines, line))
        return false;
    if ((rows->layout.delimiter == '\t' || !rows->started) &&
        (rows->size || memchr(line->text.at, '"', line->text.size))) {
        rows->copies = rows->copies ? rows->copies : region_child(rows->from->memory);
        line->text.at = line->bytes.at =
            region_copy(rows->copies, line->bytes.at, line->bytes.size);
        vec_push(rows->from->memory, &rows->held, *line);
        rows->next_held++;
    }
    return true;
}

static void take_malformed(row_reader *rows, const source_line *line, bool is_first)
{
    reader *r = rows->from;
    if (rows->layout.delimiter == '\t') {
        take_first_line_alone(rows);
    } else if (rows->size > MAX_ROW_BYTES + 1) {
        fail_unclosed(rows, region_format(r->memory, "after %d MiB, the limit for a row",
                                          MAX_ROW_BYTES >> 20));
    } else if (!is_first) {
        fail_unclosed(rows,
                      region_format(r->memory, "at a stray quote on line %" PRIu64, line->number));
    } else {
        reader_reject(r, line->number,
                      "a stray quote; name the separator with --delimiter if it is not '%c', or "
                      "put the whole field in quotes and write each quote inside it twice",
                      rows->layout.delimiter);
        skip_row(rows, line, true);
    }
}

/* ---- Rows ---- */

static void take_line(row_reader *rows, const source_line *line)
{
    bool is_first = !rows->size;
    if (rows->skips_quoted_cell) {
        skip_row(rows, line, false);
        return;
    }
    if (is_first)
        rows->first_line = line->number;
    if (line->fault && !is_first && rows->layout.delimiter == '\t') {
        take_first_line_alone(rows);
        return;
    }
    if (line->fault) {
        reader_reject(rows->from, line->number, "%s", line->fault);
        skip_row(rows, line, is_first);
        return;
    }
    if (is_first && !trimmed(line->text).size)
        return;
    bool was_started = rows->started;
    rows->started = true;
    if (!was_started && settle_delimiter(rows, line->text))
        return;
    rows->size += line->text.size + 1;
    if (rows->size > MAX_ROW_BYTES + 1 || !feed(rows, line->text))
        take_malformed(rows, line, is_first);
    else if (rows->complete && rows->layout.delimiter == '\t' && joins_rows(rows))
        take_first_line_alone(rows);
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
    for (source_line line;;) {
        if (next_line(rows, &line))
            take_line(rows, &line);
        else if (rows->size && rows->layout.delimiter == '\t')
            take_first_line_alone(rows);
        else if (rows->size || rows->skips_quoted_cell)
            fail_unclosed(rows, "at the end of the file");
        else
            return false;
        if (rows->complete && gather_cells(rows, row))
            return true;
    }
}

char rows_delimiter(const row_reader *rows)
{
    return rows->layout.delimiter;
}
