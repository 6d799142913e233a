/* Runs the statements of embedded .sql files, in which each follows a line "-- name: NAME".
 * SQLite's errors become failures of the region that holds the statement.
 *
 *     sql_query *rules = sql_prepare(store, memory, FILE, "rules_of");
 *     sql_bind(rules, sql_int(head));
 *     while (sql_next(rules))
 *         use(sql_get_text(rules, 0));
 */
#ifndef STORE_SQL_H
#define STORE_SQL_H

#include <jansson.h>

#include "base/vec.h"

typedef struct {
    enum { SQL_NULL, SQL_INT, SQL_REAL, SQL_TEXT, SQL_BLOB } kind;
    union {
        int64_t integer;
        double real;
        const void *bytes;
    };
    size_t size;
} sql_value;

static inline sql_value sql_null(void)
{
    return (sql_value){.kind = SQL_NULL};
}

static inline sql_value sql_int(int64_t integer)
{
    return (sql_value){.kind = SQL_INT, .integer = integer};
}

/* NaN is NULL. */
static inline sql_value sql_real(double real)
{
    return (sql_value){.kind = SQL_REAL, .real = real};
}

static inline sql_value sql_chars(const char *text, size_t size)
{
    return (sql_value){.kind = SQL_TEXT, .bytes = size ? text : "", .size = size};
}

/* NULL is NULL. */
static inline sql_value sql_text(const char *text)
{
    return text ? sql_chars(text, strlen(text)) : sql_null();
}

static inline sql_value sql_blob(const void *bytes, size_t size)
{
    return (sql_value){.kind = SQL_BLOB, .bytes = size ? bytes : "", .size = size};
}

#define SQL_VALUES(...)                                                                            \
    (const sql_value[]){__VA_ARGS__}, COUNT_OF(((const sql_value[]){__VA_ARGS__}))

/* ---- One statement ---- */

typedef struct sql_query sql_query;

/* The statement lasts until `memory` closes. */
sql_query *sql_prepare(gs_store *store, region *memory, const char *file, const char *name);
/* Starts the statement afresh with these parameters. Text and blobs are not copied. Returns it. */
sql_query *sql_bind_values(sql_query *query, const sql_value *values, size_t count);
#define sql_bind(query, ...) sql_bind_values(query, SQL_VALUES(__VA_ARGS__))
/* Moves to the next row; false at the end. */
bool sql_next(sql_query *query);
/* Leaves its other rows unread, and lets go of the file. */
void sql_reset(sql_query *query);
/* Runs it to its end. */
void sql_finish(sql_query *query);
#define sql_run(query, ...) sql_finish(sql_bind(query, __VA_ARGS__))
/* The first column of the first row; `absent` if there is no row, or that is NULL. */
int64_t sql_scalar(sql_query *query, int64_t absent);

/* Columns count from 0. Text and blobs are valid until the statement moves; NULL reads as empty. */
bool sql_is_null(sql_query *query, int column);
int64_t sql_get_int(sql_query *query, int column);
double sql_get_real(sql_query *query, int column);
const char *sql_get_text(sql_query *query, int column);
/* The same, but text that is not UTF-8 means that the store is damaged. */
const char *sql_get_unicode(sql_query *query, int column);
const void *sql_get_blob(sql_query *query, int column, size_t *size);
/* An integer from 0 up to, not including, `bound`. Anything else means that the store is damaged.
 */
int64_t sql_get_below(sql_query *query, int column, int64_t bound);
const char *sql_copy_text(sql_query *query, int column, region *memory);
/* Puts each column of the row into a JSON object, under the column's name. */
void sql_row_to_json(sql_query *query, json_t *object);

/* ---- Many rows at a time ---- */

typedef struct sql_rows sql_rows;

/* For a statement with one "VALUES (?, ?, …)", whose brackets hold all its parameters. Write it as
 * INSERT OR ROLLBACK, which spares SQLite a statement journal. Rows in key order are fastest. */
sql_rows *sql_prepare_rows(gs_store *store, region *memory, const char *file, const char *name);
/* Copies the values, and writes them when enough have gathered. */
void sql_add_values(sql_rows *rows, const sql_value *values, size_t count);
#define sql_add(rows, ...) sql_add_values(rows, SQL_VALUES(__VA_ARGS__))
/* Writes the rows that are still waiting. */
void sql_flush(sql_rows *rows);

/* ---- The rest ---- */

/* The text that follows the name's line, up to the next such line. */
const char *sql_named(region *memory, const char *file, const char *name);
/* Prepares SQL that is not in a file. */
sql_query *sql_prepare_text(gs_store *store, region *memory, const char *text);
/* Runs any number of statements without parameters. */
void sql_script(gs_store *store, region *memory, const char *text);
/* Fails unless `code`, the result of a call on the store's connection, is SQLITE_OK. */
void sql_check(gs_store *store, region *memory, int code);
/* Fails with GS_STORE; `what` is the fault, as in "a derivation is cut short". */
_Noreturn void store_damaged(gs_store *store, region *memory, const char *what);

#endif
