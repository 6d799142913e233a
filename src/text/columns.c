/* CSV and TSV: a sentence in one column of each row, and metadata in others. */
#include <strings.h>

#include "base/json.h"
#include "text/rows.h"

enum { LISTED_COLUMNS = 8 }; /* in a message */

#define NO_COLUMN SIZE_MAX

typedef struct {
    reader *from;
    char delimiter;
    table_row first;  /* a copy of the header or, with none, of the first row */
    size_t fewest;    /* cells that a row must have */
    size_t text;      /* the sentence's column */
    size_t time;      /* or NO_COLUMN */
    VEC(size_t) kept; /* the metadata's */
} table_layout;

static char delimiter_of(const reader *r, char usual)
{
    const char *given = r->input->delimiter;
    if (!given)
        return usual;
    if (strcmp(given, "\\t") == 0 || strcasecmp(given, "tab") == 0)
        return '\t';
    if (strlen(given) != 1 || (unsigned char)*given >= 0x80 || strchr("\"\r\n", *given))
        region_fail(r->memory, GS_USAGE,
                    "the delimiter '%s' cannot be used; give --delimiter one ASCII character "
                    "other than a quote or a line end, or 'tab'",
                    given);
    return *given;
}

static table_row row_copy(region *memory, table_row row)
{
    slice *cells = NEW(memory, slice, row.count);
    for (size_t i = 0; i < row.count; i++) {
        slice cell = trimmed(row.cells[i]);
        cells[i] = (slice){region_copy(memory, cell.at, cell.size), cell.size};
    }
    return (table_row){cells, row.count, row.line};
}

/* The count of cells, less the blank ones at the end. */
static size_t filled_width(table_row row)
{
    while (row.count && !trimmed(row.cells[row.count - 1]).size)
        row.count--;
    return row.count;
}

static const char *listed(region *memory, table_row row)
{
    const char *list = "";
    for (size_t i = 0; i < MIN(row.count, LISTED_COLUMNS); i++)
        list =
            region_format(memory, "%s%s'%s'", list, i ? ", " : "", excerpt(memory, row.cells[i]));
    return row.count > LISTED_COLUMNS ? region_format(memory, "%s, ...", list) : list;
}

/* A row of one cell that holds a usual separator was probably written with that one. */
static void refuse_other_separator(const table_layout *t)
{
    if (t->first.count > 1)
        return;
    for (const char *other = USUAL_DELIMITERS; *other; other++)
        if (*other != t->delimiter && strchr(t->first.cells[0].at, *other))
            reader_fail(t->from, t->first.line,
                        "the row %s is one column, and seems to have another separator; name the "
                        "right one, as with --delimiter '%s'",
                        listed(t->from->memory, t->first),
                        *other == '\t' ? "tab" : region_format(t->from->memory, "%c", *other));
}

static size_t column_matching(const table_layout *t, const char *name, bool exactly)
{
    size_t found = NO_COLUMN;
    for (size_t i = 0; i < t->first.count && !t->from->input->no_header; i++) {
        if (exactly ? !slices_equal(t->first.cells[i], slice_of(name))
                    : !names_match(t->from->memory, t->first.cells[i], slice_of(name)))
            continue;
        if (found != NO_COLUMN)
            reader_fail(t->from, t->first.line,
                        "columns %zu and %zu are both named '%s'; choose by number, as with "
                        "--column %zu",
                        found + 1, i + 1, name, found + 1);
        found = i;
    }
    return found;
}

static size_t column_named(const table_layout *t, const char *name)
{
    size_t found = column_matching(t, name, true);
    return found != NO_COLUMN ? found : column_matching(t, name, false);
}

/* A number would fit a misread first row as well as a header, so the row has to look like one. */
static size_t column_numbered(const table_layout *t, const char *digits)
{
    if (digits[strspn(digits, "0123456789")])
        return NO_COLUMN;
    if (!t->from->input->delimiter)
        refuse_other_separator(t);
    if (!t->from->input->no_header && t->first.count > 1 && filled_width(t->first) == 1)
        reader_fail(t->from, t->first.line,
                    "the row %s looks like a title above the header; remove it, or name the "
                    "column with --column",
                    listed(t->from->memory, t->first));
    unsigned long number = strtoul(digits, NULL, 10);
    return number && number <= t->first.count ? number - 1 : NO_COLUMN;
}

static _Noreturn void fail_no_column(const table_layout *t, const char *cause, const char *option)
{
    refuse_other_separator(t);
    reader_fail(t->from, t->first.line, "%s among %s; give %s %s", cause,
                listed(t->from->memory, t->first), option,
                t->from->input->no_header
                    ? "a column's number, from 1"
                    : "one of these names or its number. If this row is a title above the header, "
                      "remove it; if it is data, use --no-header");
}

static size_t find_column(const table_layout *t, const char *name, const char *option)
{
    size_t found = column_named(t, name);
    if (found == NO_COLUMN)
        found = column_numbered(t, name);
    if (found == NO_COLUMN)
        fail_no_column(t, region_format(t->from->memory, "there is no column '%s'", name), option);
    return found;
}

/* The one named "text", or else the only one, unless its name reads like a sentence. */
static size_t default_column(const table_layout *t)
{
    size_t found = column_named(t, "text");
    if (found != NO_COLUMN)
        return found;
    if (t->first.count > 1 || (!t->from->input->no_header && strchr(t->first.cells[0].at, ' ')))
        fail_no_column(t, "no column was chosen", "--column");
    return column_numbered(t, "1");
}

static void find_columns(table_layout *t)
{
    const gs_input *input = t->from->input;
    t->text = input->column ? find_column(t, input->column, "--column") : default_column(t);
    t->fewest = MAX(filled_width(t->first), t->text + 1);
    reader_choose_field(t->from, region_format(t->from->memory, "%zu", t->text + 1));
    t->time = input->time ? find_column(t, input->time, "--time") : NO_COLUMN;
    t->fewest = MAX(t->fewest, input->time ? t->time + 1 : 0);
    for (size_t i = 0; i < input->keep_count; i++) {
        vec_push(t->from->memory, &t->kept, find_column(t, input->keep[i], "--keep"));
        t->fewest = MAX(t->fewest, vec_last(&t->kept) + 1);
    }
}

/* As in files that were joined end to end. */
static bool repeats_header(const table_layout *t, table_row row)
{
    if (t->from->input->no_header || row.count < 2 || row.count != t->first.count)
        return false;
    for (size_t i = 0; i < row.count; i++) {
        slice cell = trimmed(row.cells[i]), name = t->first.cells[i];
        if (cell.size != name.size || !names_match(t->from->memory, cell, name))
            return false;
    }
    return true;
}

/* Keys are spelled as they were asked for, so that a query fits every file. */
static json_t *metadata_of(region *memory, const table_layout *t, table_row row)
{
    json_t *metadata = json_owned(memory, json_object());
    for (size_t i = 0; i < t->kept.count; i++) {
        slice cell = trimmed(row.cells[t->kept.at[i]]);
        json_put(memory, metadata, t->from->input->keep[i], json_stringn(cell.at, cell.size));
    }
    return metadata;
}

static void add_row(const table_layout *t, table_row row)
{
    if (row.count < t->fewest || filled_width(row) > t->first.count) {
        reader_reject(
            t->from, row.line,
            "the row has %zu field%s where the first has %zu; quote each field that holds "
            "the separator or a line end, remove any title or footer, check --delimiter",
            row.count, row.count == 1 ? "" : "s", t->first.count);
        return;
    }
    region *scratch = t->kept.count ? region_child(t->from->memory) : NULL;
    reader_add(t->from,
               (found_sentence){row.cells[t->text], row.line,
                                .metadata = scratch ? metadata_of(scratch, t, row) : NULL,
                                .time = t->time == NO_COLUMN ? (slice){0} : row.cells[t->time]});
    region_close(scratch);
}

static void read_table(reader *r, char usual_delimiter)
{
    const char *column = r->input->column ? r->input->column : "text";
    row_reader *rows =
        rows_open(r, (row_layout){delimiter_of(r, usual_delimiter), r->input->delimiter != NULL,
                                  r->input->no_header ? NULL : column});
    table_row row;
    if (!rows_next(rows, &row))
        return;
    if (r->skipped && !r->input->no_header)
        reader_fail(r, 1,
                    "the header cannot be read, nor skipped; leave out --skip-bad to see why");
    table_layout t = {r, rows_delimiter(rows), .first = row_copy(r->memory, row)};
    find_columns(&t);
    if (r->input->no_header)
        add_row(&t, row);
    while (rows_next(rows, &row))
        if (!repeats_header(&t, row))
            add_row(&t, row);
}

void read_csv(reader *r)
{
    read_table(r, ',');
}

void read_tsv(reader *r)
{
    read_table(r, '\t');
}
