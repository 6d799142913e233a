#include "store/sql.h"

#include <math.h>

#include "base/json.h"
#include "store/codec.h"
#include "store/handle.h"

/* Rows per statement. More would gain little, and take longer to prepare. */
enum { ROWS_AT_ONCE = 32 };

struct sql_query {
    gs_store *store;
    region *memory;
    sqlite3_stmt *handle;
};

struct sql_rows {
    const char *text;
    sql_query *one, *many; /* `many` is prepared when first needed */
    size_t columns;
    VEC(sql_value) waiting;
    text_buffer copies; /* of the waiting texts and blobs, in order */
};

void store_damaged(gs_store *store, region *memory, const char *what)
{
    region_fail(memory, GS_STORE,
                "%s: the store is damaged (%s); run `gramstore check` on it, and restore a backup",
                store->name, what);
}

static _Noreturn void fail_on_disk(gs_store *store, region *memory, const char *cause)
{
    int system = sqlite3_system_errno(store->db);
    region_fail(memory, GS_IO, "%s: %s%s%s; check the disk's free space and the permissions",
                store->name, cause, system ? ": " : "", system ? strerror(system) : "");
}

void sql_check(gs_store *store, region *memory, int code)
{
    if (code == SQLITE_OK)
        return;
    if (code == SQLITE_IOERR_NOMEM || code == SQLITE_NOMEM)
        region_out_of_memory(memory);
    if (code == SQLITE_INTERRUPT || store->cancelled)
        region_fail(memory, GS_CANCELLED, "interrupted");
    switch (code & 0xff) {
    case SQLITE_BUSY:
    case SQLITE_LOCKED:
        region_fail(memory, GS_BUSY,
                    "%s: the store is locked by another process; try again when it has finished",
                    store->name);
    case SQLITE_NOTADB:
        region_fail(memory, GS_STORE, "%s: not a gramstore store; the store is the first argument",
                    store->name);
    case SQLITE_READONLY:
        region_fail(
            memory, GS_IO, "%s: the store is read-only%s; make the file and its folder writable",
            store->name,
            code == SQLITE_READONLY_ROLLBACK ? ", and has an interrupted write to undo" : "");
    case SQLITE_IOERR:
    case SQLITE_FULL:
    case SQLITE_CANTOPEN:
    case SQLITE_PERM:
        fail_on_disk(store, memory, sqlite3_errstr(code));
    case SQLITE_TOOBIG:
        region_fail(memory, GS_INPUT, "%s: a value is too large to store; use smaller batches",
                    store->name);
    default:
        store_damaged(store, memory, sqlite3_errmsg(store->db));
    }
}

const char *sql_named(region *memory, const char *file, const char *name)
{
    const char *title = region_format(memory, "-- name: %s\n", name);
    const char *start = strstr(file, title);
    if (!start)
        region_fail(memory, GS_USAGE, "there is no statement named '%s'", name);
    start += strlen(title);
    const char *end = strstr(start, "-- name: ");
    return end ? region_copy(memory, start, (size_t)(end - start)) : start;
}

static void finalize(void *handle)
{
    sqlite3_finalize(handle);
}

sql_query *sql_prepare_text(gs_store *store, region *memory, const char *text)
{
    sql_query *query = NEW(memory, sql_query, 1);
    *query = (sql_query){store, memory, NULL};
    sql_check(store, memory, sqlite3_prepare_v2(store->db, text, -1, &query->handle, NULL));
    region_defer(memory, finalize, query->handle);
    return query;
}

sql_query *sql_prepare(gs_store *store, region *memory, const char *file, const char *name)
{
    return sql_prepare_text(store, memory, sql_named(memory, file, name));
}

void sql_script(gs_store *store, region *memory, const char *text)
{
    sql_check(store, memory, sqlite3_exec(store->db, text, NULL, NULL, NULL));
}

static int bind_value(sqlite3_stmt *handle, int place, const sql_value *value)
{
    switch (value->kind) {
    case SQL_INT:
        return sqlite3_bind_int64(handle, place, value->integer);
    case SQL_REAL:
        return sqlite3_bind_double(handle, place, value->real);
    case SQL_TEXT:
        return sqlite3_bind_text64(handle, place, value->bytes, value->size, SQLITE_STATIC,
                                   SQLITE_UTF8);
    case SQL_BLOB:
        return sqlite3_bind_blob64(handle, place, value->bytes, value->size, SQLITE_STATIC);
    default:
        return sqlite3_bind_null(handle, place);
    }
}

sql_query *sql_bind_values(sql_query *query, const sql_value *values, size_t count)
{
    sqlite3_reset(query->handle);
    for (size_t i = 0; i < count; i++)
        sql_check(query->store, query->memory, bind_value(query->handle, (int)i + 1, &values[i]));
    return query;
}

bool sql_next(sql_query *query)
{
    int code = sqlite3_step(query->handle);
    if (code != SQLITE_ROW && code != SQLITE_DONE)
        sql_check(query->store, query->memory, code);
    return code == SQLITE_ROW;
}

void sql_reset(sql_query *query)
{
    sql_check(query->store, query->memory, sqlite3_reset(query->handle));
}

void sql_finish(sql_query *query)
{
    while (sql_next(query))
        continue;
}

int64_t sql_scalar(sql_query *query, int64_t absent)
{
    int64_t value = sql_next(query) && !sql_is_null(query, 0) ? sql_get_int(query, 0) : absent;
    sql_reset(query);
    return value;
}

bool sql_is_null(sql_query *query, int column)
{
    return sqlite3_column_type(query->handle, column) == SQLITE_NULL;
}

int64_t sql_get_int(sql_query *query, int column)
{
    return sqlite3_column_int64(query->handle, column);
}

double sql_get_real(sql_query *query, int column)
{
    return sqlite3_column_double(query->handle, column);
}

/* SQLite gives no pointer for NULL, for an empty blob, and when it has no memory. */
static const void *or_empty(sql_query *query, const void *bytes)
{
    if (!bytes && sqlite3_errcode(query->store->db) == SQLITE_NOMEM)
        region_out_of_memory(query->memory);
    return bytes ? bytes : "";
}

const char *sql_get_text(sql_query *query, int column)
{
    return or_empty(query, sqlite3_column_text(query->handle, column));
}

const char *sql_get_unicode(sql_query *query, int column)
{
    const char *text = sql_get_text(query, column);
    if (text[utf8_prefix(text)])
        store_damaged(query->store, query->memory, "some text is not UTF-8");
    return text;
}

const void *sql_get_blob(sql_query *query, int column, size_t *size)
{
    const void *bytes = or_empty(query, sqlite3_column_blob(query->handle, column));
    *size = (size_t)sqlite3_column_bytes(query->handle, column);
    return bytes;
}

int64_t sql_get_below(sql_query *query, int column, int64_t bound)
{
    int64_t value = sql_get_int(query, column);
    if (value < 0 || value >= bound)
        store_damaged(query->store, query->memory, "a number is out of range");
    return value;
}

const char *sql_copy_text(sql_query *query, int column, region *memory)
{
    const char *text = sql_get_unicode(query, column);
    return region_copy(memory, text, strlen(text));
}

static json_t *column_as_json(sql_query *query, int column)
{
    switch (sqlite3_column_type(query->handle, column)) {
    case SQLITE_NULL:
        return json_null();
    case SQLITE_INTEGER:
        return json_integer(sql_get_int(query, column));
    case SQLITE_FLOAT:
        return isfinite(sql_get_real(query, column)) ? json_real(sql_get_real(query, column))
                                                     : json_null();
    default:
        return json_string(sql_get_unicode(query, column));
    }
}

void sql_row_to_json(sql_query *query, json_t *object)
{
    for (int column = 0; column < sqlite3_column_count(query->handle); column++) {
        const char *name = or_empty(query, sqlite3_column_name(query->handle, column));
        json_put(query->memory, object, name, column_as_json(query, column));
    }
}

sql_rows *sql_prepare_rows(gs_store *store, region *memory, const char *file, const char *name)
{
    sql_rows *rows = NEW(memory, sql_rows, 1);
    rows->text = sql_named(memory, file, name);
    rows->one = sql_prepare_text(store, memory, rows->text);
    rows->columns = (size_t)sqlite3_bind_parameter_count(rows->one->handle);
    return rows;
}

static sql_query *prepare_many(const sql_rows *rows)
{
    region *memory = rows->one->memory;
    const char *group = strchr(strstr(rows->text, "VALUES"), '(');
    const char *rest = strchr(group, ')') + 1;
    text_buffer text = {0};
    vec_append(memory, &text, rows->text, (size_t)(rest - rows->text));
    for (int i = 1; i < ROWS_AT_ONCE; i++) {
        vec_push(memory, &text, ',');
        vec_append(memory, &text, group, (size_t)(rest - group));
    }
    vec_append(memory, &text, rest, strlen(rest) + 1);
    return sql_prepare_text(rows->one->store, memory, text.at);
}

void sql_flush(sql_rows *rows)
{
    size_t offset = 0;
    for_each (value, &rows->waiting)
        if (value->size) {
            value->bytes = rows->copies.at + offset;
            offset += value->size;
        }
    if (rows->waiting.count == ROWS_AT_ONCE * rows->columns) {
        rows->many = rows->many ? rows->many : prepare_many(rows);
        sql_finish(sql_bind_values(rows->many, rows->waiting.at, rows->waiting.count));
    } else {
        for (size_t i = 0; i < rows->waiting.count; i += rows->columns)
            sql_finish(sql_bind_values(rows->one, rows->waiting.at + i, rows->columns));
    }
    rows->waiting.count = rows->copies.count = 0;
}

void sql_add_values(sql_rows *rows, const sql_value *values, size_t count)
{
    region *memory = rows->one->memory;
    vec_append(memory, &rows->waiting, values, count);
    for (size_t i = 0; i < count; i++)
        if (values[i].size)
            vec_append(memory, &rows->copies, values[i].bytes, values[i].size);
    if (rows->waiting.count == ROWS_AT_ONCE * rows->columns)
        sql_flush(rows);
}
