/* Each table function yields the rows of a query: on a JSON report from the library, or on the
 * views of another version. */
#include "extension/tables.h"

#include <stdlib.h>

enum { MOST_ARGUMENTS = 2 };

static const char rules_query[] = {
#include "src/extension/rules.sql.inc"
};
static const char diff_query[] = {
#include "src/extension/diff.sql.inc"
};
static const char members_query[] = {
#include "src/extension/members.sql.inc"
};
static const char type_members_query[] = {
#include "src/extension/type_members.sql.inc"
};

typedef struct table_function table_function;

typedef struct {
    sqlite3_vtab base;
    sqlite3 *connection;
    binding *current;
    const table_function *function;
} function_table;

typedef struct {
    sqlite3_vtab_cursor base;
    sqlite3_stmt *rows;
    gs_store *lender; /* of the connection that `rows` is on, unless that is the program's */
    sqlite3_value *arguments[MOST_ARGUMENTS]; /* NULL where the query gave none */
    sqlite3_int64 row_number;
    bool ended;
} function_cursor;

struct table_function {
    const char *name;
    const char *declaration; /* the query's columns, then a hidden one for each argument */
    int column_count;
    int (*prepare)(function_table *table, function_cursor *cursor);
};

/* ---- The functions ---- */

static int fail_with(function_table *table, const char *message)
{
    sqlite3_free(table->base.zErrMsg);
    table->base.zErrMsg = sqlite3_mprintf("%s", message);
    return SQLITE_ERROR;
}

static int prepare_query(function_table *table, function_cursor *cursor, sqlite3 *connection,
                         const char *query)
{
    if (sqlite3_prepare_v2(connection, query, -1, &cursor->rows, NULL) != SQLITE_OK)
        return fail_with(table, sqlite3_errmsg(connection));
    return SQLITE_OK;
}

static bool bind_report(void *rows, const char *bytes, size_t size)
{
    return sqlite3_bind_text64(rows, 1, bytes, size, SQLITE_TRANSIENT, SQLITE_UTF8) == SQLITE_OK;
}

static int prepare_rules(function_table *table, function_cursor *cursor)
{
    const char *version = binding_version(table->current, cursor->arguments[0]);
    gs_store *store;
    gs_error error;
    if (binding_store(table->current, &store, &error) != GS_OK)
        return fail_with(table, error.message);
    int code = prepare_query(table, cursor, table->connection, rules_query);
    if (code == SQLITE_OK &&
        gs_log(store, version, &(gs_sink){bind_report, cursor->rows}, &error) != GS_OK)
        return fail_with(table, error.message);
    return code;
}

static int prepare_diff(function_table *table, function_cursor *cursor)
{
    gs_diff_options options = {.from = text_argument(cursor->arguments[0]),
                               .to = binding_version(table->current, cursor->arguments[1]),
                               .full = true};
    gs_store *store;
    gs_error error;
    if (binding_store(table->current, &store, &error) != GS_OK)
        return fail_with(table, error.message);
    int code = prepare_query(table, cursor, table->connection, diff_query);
    if (code == SQLITE_OK &&
        gs_diff(store, &options, &(gs_sink){bind_report, cursor->rows}, &error) != GS_OK)
        return fail_with(table, error.message);
    return code;
}

/* A store lends one connection at a time, and a query may read two versions at once. */
static int prepare_members(function_table *table, function_cursor *cursor)
{
    const char *version = binding_version(table->current, cursor->arguments[0]);
    const char *type = text_argument(cursor->arguments[1]);
    sqlite3 *lent;
    gs_error error;
    if (binding_open_again(table->current, &cursor->lender, &error) != GS_OK ||
        gs_connection(cursor->lender, version, &lent, &error) != GS_OK)
        return fail_with(table, error.message);
    int code = prepare_query(table, cursor, lent, type ? type_members_query : members_query);
    if (code == SQLITE_OK && type)
        code = sqlite3_bind_text(cursor->rows, 1, type, -1, SQLITE_TRANSIENT);
    return code;
}

static const table_function functions[] = {
    {"gramstore_rules",
     "CREATE TABLE x(head TEXT, body TEXT, frequency INTEGER, probability REAL, version HIDDEN)", 4,
     prepare_rules},
    {"gramstore_diff",
     "CREATE TABLE x(kind TEXT, change TEXT, type TEXT, item TEXT, before, after, example TEXT,"
     " detail TEXT, from_version HIDDEN, to_version HIDDEN)",
     8, prepare_diff},
    {"gramstore_members",
     "CREATE TABLE x(type TEXT, expression TEXT, frequency INTEGER, version HIDDEN, of_type "
     "HIDDEN)",
     3, prepare_members},
};

/* ---- SQLite's interface to a virtual table ---- */

/* The first of `arguments` is the module's name. */
static int connect_table(sqlite3 *connection, void *current, int count,
                         const char *const *arguments, sqlite3_vtab **connected, char **message)
{
    (void)count;
    (void)message;
    const table_function *function = functions;
    while (sqlite3_stricmp(function->name, arguments[0]))
        function++;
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
    function_cursor *cursor = calloc(1, sizeof *cursor);
    *opened = (sqlite3_vtab_cursor *)cursor;
    return cursor ? SQLITE_OK : SQLITE_NOMEM;
}

static void clear_cursor(function_cursor *cursor)
{
    sqlite3_finalize(cursor->rows);
    gs_store_close(cursor->lender);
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

static int next_row(sqlite3_vtab_cursor *base)
{
    function_cursor *cursor = (function_cursor *)base;
    function_table *table = (function_table *)base->pVtab;
    int code = sqlite3_step(cursor->rows);
    cursor->row_number++;
    cursor->ended = code != SQLITE_ROW;
    if (code != SQLITE_ROW && code != SQLITE_DONE)
        return fail_with(table, sqlite3_errmsg(sqlite3_db_handle(cursor->rows)));
    return SQLITE_OK;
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
    int code = table->function->prepare(table, cursor);
    return code == SQLITE_OK ? next_row(base) : code;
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
    int code = SQLITE_OK;
    for (size_t i = 0; i < sizeof functions / sizeof *functions && code == SQLITE_OK; i++)
        code = sqlite3_create_module_v2(connection, functions[i].name, &module,
                                        binding_share(current), binding_release);
    return code;
}
