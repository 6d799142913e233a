/* Each table function asks the library for a JSON report, and yields the rows of a query that
 * takes the report as its parameter. */
#include "extension/tables.h"

#include <stdlib.h>

enum { MOST_ARGUMENTS = 2 };

static const char rules_query[] = {
#include "src/extension/rules.sql.inc"
};
static const char diff_query[] = {
#include "src/extension/diff.sql.inc"
};

typedef struct {
    const char *declaration; /* the query's columns, then a hidden one for each argument */
    int column_count;
    const char *query;
    gs_status (*report)(binding *current, gs_store *store, sqlite3_value **arguments,
                        const gs_sink *json, gs_error *error);
} table_function;

typedef struct {
    sqlite3_vtab base;
    sqlite3 *connection;
    binding *current;
    const table_function *function;
} function_table;

typedef struct {
    sqlite3_vtab_cursor base;
    sqlite3_stmt *rows;
    sqlite3_value *arguments[MOST_ARGUMENTS]; /* NULL where the query gave none */
    sqlite3_int64 row_number;
    bool ended;
} function_cursor;

static gs_status report_version(binding *current, gs_store *store, sqlite3_value **arguments,
                                const gs_sink *json, gs_error *error)
{
    return gs_log(store, binding_version(current, arguments[0]), json, error);
}

static gs_status report_diff(binding *current, gs_store *store, sqlite3_value **arguments,
                             const gs_sink *json, gs_error *error)
{
    gs_diff_options options = {.from = arguments[0] ? (const char *)sqlite3_value_text(arguments[0])
                                                    : NULL,
                               .to = binding_version(current, arguments[1]),
                               .full = true};
    return gs_diff(store, &options, json, error);
}

static const table_function rules_function = {
    "CREATE TABLE x(head TEXT, body TEXT, frequency INTEGER, probability REAL, version HIDDEN)", 4,
    rules_query, report_version};

static const table_function diff_function = {
    "CREATE TABLE x(kind TEXT, change TEXT, type TEXT, item TEXT, before, after, example TEXT,"
    " detail TEXT, from_version HIDDEN, to_version HIDDEN)",
    8, diff_query, report_diff};

/* The first of `arguments` is the module's name. */
static int connect_table(sqlite3 *connection, void *current, int count,
                         const char *const *arguments, sqlite3_vtab **connected, char **message)
{
    (void)count;
    (void)message;
    const table_function *function =
        sqlite3_stricmp(arguments[0], "gramstore_diff") ? &rules_function : &diff_function;
    int code = sqlite3_declare_vtab(connection, function->declaration);
    if (code != SQLITE_OK)
        return code;
    function_table *table = malloc(sizeof *table);
    if (!table)
        return SQLITE_NOMEM;
    *table = (function_table){.connection = connection, .current = current, .function = function};
    *connected = &table->base;
    return SQLITE_OK;
}

static int disconnect_table(sqlite3_vtab *table)
{
    free(table);
    return SQLITE_OK;
}

/* The plan's number has a bit for each argument that is given. */
static int plan_query(sqlite3_vtab *base, sqlite3_index_info *plan)
{
    int first_hidden = ((function_table *)base)->function->column_count, passed = 0;
    for (int argument = 0; argument < MOST_ARGUMENTS; argument++) {
        for (int i = 0; i < plan->nConstraint && !(plan->idxNum >> argument); i++) {
            const struct sqlite3_index_constraint *term = &plan->aConstraint[i];
            if (term->iColumn != first_hidden + argument || term->op != SQLITE_INDEX_CONSTRAINT_EQ)
                continue;
            if (!term->usable)
                return SQLITE_CONSTRAINT;
            plan->aConstraintUsage[i] = (struct sqlite3_index_constraint_usage){++passed, true};
            plan->idxNum |= 1 << argument;
        }
    }
    return SQLITE_OK;
}

static int open_cursor(sqlite3_vtab *table, sqlite3_vtab_cursor **opened)
{
    (void)table;
    *opened = calloc(1, sizeof(function_cursor));
    return *opened ? SQLITE_OK : SQLITE_NOMEM;
}

static void clear_cursor(function_cursor *cursor)
{
    sqlite3_finalize(cursor->rows);
    for (int i = 0; i < MOST_ARGUMENTS; i++)
        sqlite3_value_free(cursor->arguments[i]);
    *cursor = (function_cursor){.base = cursor->base};
}

static int close_cursor(sqlite3_vtab_cursor *base)
{
    clear_cursor((function_cursor *)base);
    free(base);
    return SQLITE_OK;
}

static int fail_with(function_table *table, const char *message)
{
    sqlite3_free(table->base.zErrMsg);
    table->base.zErrMsg = sqlite3_mprintf("%s", message);
    return SQLITE_ERROR;
}

static int next_row(sqlite3_vtab_cursor *base)
{
    function_cursor *cursor = (function_cursor *)base;
    function_table *table = (function_table *)base->pVtab;
    int code = sqlite3_step(cursor->rows);
    cursor->row_number++;
    cursor->ended = code != SQLITE_ROW;
    if (code != SQLITE_ROW && code != SQLITE_DONE)
        return fail_with(table, sqlite3_errmsg(table->connection));
    return SQLITE_OK;
}

static bool bind_report(void *rows, const char *bytes, size_t size)
{
    return sqlite3_bind_text64(rows, 1, bytes, size, SQLITE_TRANSIENT, SQLITE_UTF8) == SQLITE_OK;
}

static int start_rows(sqlite3_vtab_cursor *base, int given, const char *unused, int count,
                      sqlite3_value **values)
{
    (void)unused;
    (void)count;
    function_cursor *cursor = (function_cursor *)base;
    function_table *table = (function_table *)base->pVtab;
    clear_cursor(cursor);
    for (int i = 0; i < MOST_ARGUMENTS; i++) {
        if (!(given >> i & 1))
            continue;
        cursor->arguments[i] = sqlite3_value_dup(*values++);
        if (!cursor->arguments[i])
            return SQLITE_NOMEM;
    }
    gs_store *store;
    gs_error error;
    if (binding_store(table->current, &store, &error) != GS_OK)
        return fail_with(table, error.message);
    if (sqlite3_prepare_v2(table->connection, table->function->query, -1, &cursor->rows, NULL))
        return fail_with(table, sqlite3_errmsg(table->connection));
    const gs_sink json = {bind_report, cursor->rows};
    if (table->function->report(table->current, store, cursor->arguments, &json, &error) != GS_OK)
        return fail_with(table, error.message);
    return next_row(base);
}

static int has_ended(sqlite3_vtab_cursor *base)
{
    return ((function_cursor *)base)->ended;
}

static int read_column(sqlite3_vtab_cursor *base, sqlite3_context *result, int column)
{
    const function_cursor *cursor = (function_cursor *)base;
    int argument = column - ((function_table *)base->pVtab)->function->column_count;
    sqlite3_value *value =
        argument < 0 ? sqlite3_column_value(cursor->rows, column) : cursor->arguments[argument];
    if (value)
        sqlite3_result_value(result, value);
    return SQLITE_OK;
}

static int read_row_number(sqlite3_vtab_cursor *base, sqlite3_int64 *number)
{
    *number = ((function_cursor *)base)->row_number;
    return SQLITE_OK;
}

int tables_register(sqlite3 *connection, binding *current)
{
    static const sqlite3_module module = {.xConnect = connect_table,
                                          .xBestIndex = plan_query,
                                          .xDisconnect = disconnect_table,
                                          .xOpen = open_cursor,
                                          .xClose = close_cursor,
                                          .xFilter = start_rows,
                                          .xNext = next_row,
                                          .xEof = has_ended,
                                          .xColumn = read_column,
                                          .xRowid = read_row_number};
    int code = sqlite3_create_module_v2(connection, "gramstore_rules", &module,
                                        binding_share(current), binding_release);
    if (code == SQLITE_OK)
        code = sqlite3_create_module_v2(connection, "gramstore_diff", &module,
                                        binding_share(current), binding_release);
    return code;
}
