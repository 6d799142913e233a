#include "cli/rows.h"

#include <csv.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cli/output.h"
#include "cli/run.h"

typedef struct {
    sqlite3_stmt *statement;
    int column_count;
    int outcome; /* of the last step */
} cursor;

static cursor first_row(sqlite3_stmt *statement)
{
    int outcome = sqlite3_step(statement);
    return (cursor){statement, sqlite3_column_count(statement), outcome};
}

static bool has_row(const cursor *rows)
{
    return rows->outcome == SQLITE_ROW && output_is_wanted();
}

static void next_row(cursor *rows)
{
    rows->outcome = sqlite3_step(rows->statement);
}

static bool is_sound(const cursor *rows)
{
    return rows->outcome == SQLITE_ROW || rows->outcome == SQLITE_DONE;
}

static const char *column_name(const cursor *rows, int column)
{
    return allocated((char *)sqlite3_column_name(rows->statement, column));
}

static bool is_number(const cursor *rows, int column)
{
    int type = sqlite3_column_type(rows->statement, column);
    return type == SQLITE_INTEGER || type == SQLITE_FLOAT;
}

typedef struct {
    const char *bytes;
    size_t size;
} cell;

static cell cell_at(const cursor *rows, int column)
{
    const char *bytes = (const char *)sqlite3_column_text(rows->statement, column);
    return (cell){bytes ? bytes : "", (size_t)sqlite3_column_bytes(rows->statement, column)};
}

/* ---- Aligned ---- */

/* The first row decides which columns are numbers. */
static table *table_for(const cursor *rows)
{
    const char **headings = allocated(calloc((size_t)rows->column_count, sizeof *headings));
    for (int i = 0; i < rows->column_count; i++)
        headings[i] = formatted("%c%s", is_number(rows, i) ? '>' : '<', column_name(rows, i));
    table *shown = table_new(0, (size_t)rows->column_count, headings);
    free(headings);
    return shown;
}

bool print_rows(sqlite3_stmt *statement)
{
    cursor rows = first_row(statement);
    if (!has_row(&rows))
        return is_sound(&rows);
    table *shown = table_for(&rows);
    for (; has_row(&rows); next_row(&rows))
        for (int i = 0; i < rows.column_count; i++) {
            cell value = cell_at(&rows, i);
            table_cell_of_bytes(shown, value.bytes, value.size);
        }
    table_print(shown);
    return is_sound(&rows);
}

/* ---- JSON ---- */

static json_t *hex_json(cell value)
{
    char *digits = allocated(calloc(value.size + 1, 2));
    for (size_t i = 0; i < value.size; i++)
        snprintf(digits + 2 * i, 3, "%02x", (unsigned char)value.bytes[i]);
    json_t *object = json_pack("{ss}", "hex", digits);
    free(digits);
    return object;
}

static json_t *value_json(const cursor *rows, int column)
{
    int type = sqlite3_column_type(rows->statement, column);
    if (type == SQLITE_NULL)
        return json_null();
    if (type == SQLITE_INTEGER)
        return json_integer(sqlite3_column_int64(rows->statement, column));
    if (type == SQLITE_FLOAT) {
        double number = sqlite3_column_double(rows->statement, column);
        return isfinite(number) ? json_real(number) : json_string(number < 0 ? "-Inf" : "Inf");
    }
    cell value = cell_at(rows, column);
    json_t *text = type == SQLITE_TEXT ? json_stringn(value.bytes, value.size) : NULL;
    return text ? text : hex_json(value);
}

/* An object with a member for each column. A repeated name gets a suffix, so no value is lost. */
static json_t *empty_row(const cursor *rows)
{
    json_t *row = allocated(json_object());
    for (int i = 0; i < rows->column_count; i++) {
        const char *key = column_name(rows, i);
        for (int repeat = 1; json_object_get(row, key); repeat++)
            key = formatted("%s:%d", column_name(rows, i), repeat);
        if (json_object_set_new(row, key, json_null()))
            fail("the name of column %d is not UTF-8; give it another with AS", i + 1);
    }
    return row;
}

static void print_row_as_json(const cursor *rows, json_t *row)
{
    void *member = json_object_iter(row);
    for (int i = 0; member; i++, member = json_object_iter_next(row, member))
        json_object_iter_set_new(row, member, allocated(value_json(rows, i)));
    print_json(row);
}

bool print_rows_as_json(sqlite3_stmt *statement)
{
    cursor rows = first_row(statement);
    if (!is_sound(&rows))
        return false;
    json_t *row = empty_row(&rows);
    putchar('[');
    for (const char *separator = ""; has_row(&rows); next_row(&rows), separator = ",\n") {
        fputs(separator, stdout);
        print_row_as_json(&rows, row);
    }
    json_decref(row);
    if (rows.outcome == SQLITE_DONE) /* a result that was cut short must not look whole */
        puts("]");
    return is_sound(&rows);
}

/* ---- CSV ---- */

void print_csv_text(const char *bytes, size_t byte_count)
{
    char *text = harmless_copy(bytes, byte_count, "\n\r\t");
    char start = text[strspn(text, " ")];
    char *field = NULL;
    int size = asprintf(&field, "%s%s", start && strchr("=+-@\t\r\n", start) ? "'" : "", text);
    csv_fwrite(stdout, allocated(size < 0 ? NULL : field), (size_t)size);
    free(field);
    free(text);
}

static void end_csv_field(const cursor *rows, int column)
{
    putchar(column + 1 < rows->column_count ? ',' : '\n');
}

bool print_rows_as_csv(sqlite3_stmt *statement)
{
    cursor rows = first_row(statement);
    for (int i = 0; is_sound(&rows) && i < rows.column_count; i++) {
        const char *name = column_name(&rows, i);
        print_csv_text(name, strlen(name));
        end_csv_field(&rows, i);
    }
    for (; has_row(&rows); next_row(&rows))
        for (int i = 0; i < rows.column_count; i++) {
            bool as_number = is_number(&rows, i);
            cell value = cell_at(&rows, i);
            if (as_number)
                fputs(value.bytes, stdout);
            else
                print_csv_text(value.bytes, value.size);
            end_csv_field(&rows, i);
        }
    return is_sound(&rows);
}
