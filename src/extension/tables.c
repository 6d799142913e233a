/* A function's rows are made at once, into a private database. So no lock on the store outlasts a
 * call, and a join that comes back for each of its rows finds them there, by an index. */
#include "extension/tables.h"

#include <stdlib.h>
#include <string.h>

#include "extension/functions.h"

enum {
    /* Looking this many values up in the store, one by one, costs about as much as reading all. */
    NARROW_REQUESTS = 200,
    /* For the planner: the rows of a function, and those that a look-up finds. */
    ALL_ROWS = 100000,
    ROWS_OF_TYPE = 1000,
    ROWS_WITH_KEY = 20
};

/* A plan's number has a bit for each argument that is given, this bit if a type is, and above it 1
 * plus the other column to look up. */
enum { GIVES_TYPE = 1 << MOST_ARGUMENTS, PER_COLUMN = 2 * GIVES_TYPE };

typedef struct {
    const char *type; /* an id, or NULL for any */
    int column;       /* or NO_COLUMN */
    const char *key;
} wanted_rows;

typedef struct {
    sqlite3 *database; /* with the table `result` */
    unsigned indexed;  /* a bit for each column */
    unsigned shares;
    /* Unless that is NO_COLUMN, it has only the rows with this value in this column. */
    int column;
    char *value;
} result;

typedef struct {
    sqlite3_vtab base;
    binding *current;
    const table_function *function;
    /* What is known for the last arguments. */
    char *key;
    result *latest;
    loan loan;
    unsigned narrow_requests;
} function_table;

typedef struct {
    sqlite3_vtab_cursor base;
    result *source;
    sqlite3_stmt *rows; /* the columns, then the row's number */
    int plan;           /* that `rows` follows */
    sqlite3_value *arguments[MOST_ARGUMENTS];
    bool ended;
} function_cursor;

static int fail_with(function_table *table, const char *message)
{
    sqlite3_free(table->base.zErrMsg);
    table->base.zErrMsg = sqlite3_mprintf("%s", message);
    return SQLITE_ERROR;
}

/* ---- Results ---- */

static void release(result **held)
{
    if (*held && !--(*held)->shares) {
        sqlite3_close_v2((*held)->database);
        sqlite3_free((*held)->value);
        free(*held);
    }
    *held = NULL;
}

/* Each of these two frees `text`, which is NULL for want of memory. */
static int run_text(sqlite3 *database, char *text)
{
    int code = text ? sqlite3_exec(database, text, NULL, NULL, NULL) : SQLITE_NOMEM;
    sqlite3_free(text);
    return code;
}

static int prepare_text(sqlite3 *database, char *text, sqlite3_stmt **statement)
{
    int code = text ? sqlite3_prepare_v2(database, text, -1, statement, NULL) : SQLITE_NOMEM;
    sqlite3_free(text);
    return code;
}

/* Its transaction never ends: nothing of it is to be kept. */
static int begin_result(const table_function *function, result *made, sqlite3_stmt **insert)
{
    static const char PLACES[] = "?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?";
    int code =
        sqlite3_open_v2("", &made->database, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, NULL);
    if (code == SQLITE_OK)
        code = run_text(made->database,
                        sqlite3_mprintf("BEGIN; CREATE TABLE result (%s)", function->columns));
    if (code == SQLITE_OK)
        code = prepare_text(made->database,
                            sqlite3_mprintf("INSERT INTO result VALUES (%.*s)",
                                            2 * function->column_count - 1, PLACES),
                            insert);
    return code;
}

static int make_result(function_table *table, row_request *request)
{
    release(&table->latest);
    result *made = calloc(1, sizeof *made);
    if (!made)
        return SQLITE_NOMEM;
    *made = (result){
        .shares = 1, .column = request->column, .value = sqlite3_mprintf("%s", request->value)};
    int code = !made->value ? SQLITE_NOMEM : begin_result(table->function, made, &request->insert);
    if (code == SQLITE_OK && table->function->make_rows(request) != GS_OK)
        code =
            fail_with(table, request->error->status == GS_CANCELLED ? sqlite3_errmsg(made->database)
                                                                    : request->error->message);
    sqlite3_finalize(request->insert);
    if (code != SQLITE_OK)
        release(&made);
    table->latest = made;
    return code;
}

static void forget(function_table *table)
{
    release(&table->latest);
    gs_store_close(table->loan.lender);
    sqlite3_free(table->key);
    table->loan = (loan){0};
    table->key = NULL;
}

/* A result serves while the store and all arguments stay; a loan, while the store and the first do.
 */
static int note_arguments(function_table *table, sqlite3_value *const *arguments)
{
    char *key = sqlite3_mprintf("%u %Q;%Q %Q", binding_generation(table->current),
                                text_argument(arguments[0]), text_argument(arguments[1]),
                                text_argument(arguments[2]));
    char *start =
        sqlite3_mprintf("%u %Q;", binding_generation(table->current), text_argument(arguments[0]));
    if (!key || !start || !table->key || strncmp(table->key, start, strlen(start)) != 0)
        forget(table);
    else if (strcmp(table->key, key) != 0)
        release(&table->latest);
    sqlite3_free(start);
    sqlite3_free(table->key);
    table->key = key;
    return key ? SQLITE_OK : SQLITE_NOMEM;
}

static bool narrows(const table_function *function, int column)
{
    return column != NO_COLUMN && function->narrowing >> column & 1;
}

static int update_result(function_table *table, const function_cursor *cursor, wanted_rows wanted)
{
    gs_error error;
    row_request request = {table->current, NULL,       cursor->arguments,
                           wanted.column,  wanted.key, .loan = &table->loan,
                           .error = &error};
    if (wanted.type && narrows(table->function, table->function->type_column)) {
        request.column = table->function->type_column;
        request.value = wanted.type;
    }
    if (binding_store(table->current, &request.store, &error) != GS_OK)
        return fail_with(table, error.message);
    int code = note_arguments(table, cursor->arguments);
    const result *held = table->latest;
    if (code != SQLITE_OK ||
        (held && (held->column == NO_COLUMN ||
                  (held->column == request.column && strcmp(held->value, request.value) == 0))))
        return code;
    if (!narrows(table->function, request.column) || table->narrow_requests++ >= NARROW_REQUESTS)
        request.column = NO_COLUMN;
    return make_result(table, &request);
}

static int add_index(result *source, int column, const char *name)
{
    if (column == NO_COLUMN || column == source->column || source->indexed >> column & 1)
        return SQLITE_OK;
    source->indexed |= 1U << column;
    return run_text(source->database,
                    sqlite3_mprintf("CREATE INDEX by_%d ON result (\"%w\")", column, name));
}

/* The key is ?1 and the type ?2. Where there is a key, its index is the one to use. */
static int prepare_rows(const table_function *function, function_cursor *cursor, wanted_rows wanted)
{
    result *source = cursor->source;
    sqlite3_stmt *all;
    int code = sqlite3_prepare_v2(source->database, "SELECT * FROM result", -1, &all, NULL);
    if (code != SQLITE_OK)
        return code;
    const char *key = wanted.key ? sqlite3_column_name(all, wanted.column) : "";
    const char *type = wanted.type ? sqlite3_column_name(all, function->type_column) : "";
    if (wanted.key || wanted.type)
        code = wanted.key ? add_index(source, wanted.column, key)
                          : add_index(source, function->type_column, type);
    if (code == SQLITE_OK)
        code =
            prepare_text(source->database,
                         sqlite3_mprintf("SELECT *, rowid FROM result WHERE %s%s AND %s%s%s", key,
                                         wanted.key ? " = ?1" : "TRUE", wanted.key ? "+" : "", type,
                                         wanted.type ? " = ?2" : "?2 IS NULL"),
                         &cursor->rows);
    sqlite3_finalize(all);
    return code;
}

/* ---- SQLite's interface to a virtual table ---- */

/* The first of `arguments` is the module's name. */
static int connect_table(sqlite3 *connection, void *current, int count,
                         const char *const *arguments, sqlite3_vtab **connected, char **message)
{
    (void)count, (void)message;
    const table_function *function = TABLE_FUNCTIONS;
    while (sqlite3_stricmp(function->name, arguments[0]))
        function++;
    char *declaration =
        sqlite3_mprintf("CREATE TABLE x(%s, %s)", function->columns, function->arguments);
    int code = declaration ? sqlite3_declare_vtab(connection, declaration) : SQLITE_NOMEM;
    sqlite3_free(declaration);
    function_table *table = code == SQLITE_OK ? malloc(sizeof *table) : NULL;
    if (!table)
        return code == SQLITE_OK ? SQLITE_NOMEM : code;
    *table = (function_table){.current = current, .function = function};
    *connected = &table->base;
    return sqlite3_vtab_config(connection, SQLITE_VTAB_INNOCUOUS);
}

static int disconnect_table(sqlite3_vtab *table)
{
    forget((function_table *)table);
    free(table);
    return SQLITE_OK;
}

/* The constraint `column = value`, a usable one if there is any; -1 if there is none. */
static int equality_on(sqlite3_index_info *plan, int column)
{
    int found = -1;
    for (int i = 0; i < plan->nConstraint; i++)
        if (plan->aConstraint[i].iColumn == column &&
            plan->aConstraint[i].op == SQLITE_INDEX_CONSTRAINT_EQ &&
            (found < 0 || !plan->aConstraint[found].usable))
            found = i;
    return found;
}

/* The same, but only one that an index of the result can serve. */
static int look_up_on(sqlite3_index_info *plan, int column)
{
    int term = column == NO_COLUMN ? -1 : equality_on(plan, column);
    bool serves = term >= 0 && plan->aConstraint[term].usable &&
                  sqlite3_stricmp(sqlite3_vtab_collation(plan, term), "BINARY") == 0;
    return serves ? term : -1;
}

static int key_column(const table_function *function, sqlite3_index_info *plan)
{
    for (int column = 0; column < function->column_count; column++)
        if (function->keys >> column & 1 && look_up_on(plan, column) >= 0)
            return column;
    return NO_COLUMN;
}

static int plan_query(sqlite3_vtab *base, sqlite3_index_info *plan)
{
    function_table *table = (function_table *)base;
    int passed = 0, column = key_column(table->function, plan);
    int terms[MOST_ARGUMENTS + 2] = {[MOST_ARGUMENTS] =
                                         look_up_on(plan, table->function->type_column),
                                     look_up_on(plan, column)};
    for (int i = 0; i < MOST_ARGUMENTS; i++)
        terms[i] = equality_on(plan, table->function->column_count + i);
    for (int i = 0; i < MOST_ARGUMENTS + 2; i++) {
        if (terms[i] < 0)
            continue;
        if (!plan->aConstraint[terms[i]].usable)
            return SQLITE_CONSTRAINT;
        plan->aConstraintUsage[terms[i]] = (struct sqlite3_index_constraint_usage){++passed, true};
        plan->idxNum |= i <= MOST_ARGUMENTS ? 1 << i : PER_COLUMN * (column + 1);
    }
    plan->estimatedRows = column != NO_COLUMN         ? ROWS_WITH_KEY
                          : plan->idxNum & GIVES_TYPE ? ROWS_OF_TYPE
                                                      : ALL_ROWS;
    plan->estimatedCost = (double)plan->estimatedRows;
    table->narrow_requests = 0;
    return SQLITE_OK;
}

static int open_cursor(sqlite3_vtab *table, sqlite3_vtab_cursor **opened)
{
    (void)table;
    function_cursor *cursor = calloc(1, sizeof *cursor);
    *opened = (sqlite3_vtab_cursor *)cursor;
    return cursor ? SQLITE_OK : SQLITE_NOMEM;
}

static void drop_rows(function_cursor *cursor)
{
    sqlite3_finalize(cursor->rows);
    cursor->rows = NULL;
    release(&cursor->source);
}

static int close_cursor(sqlite3_vtab_cursor *base)
{
    function_cursor *cursor = (function_cursor *)base;
    drop_rows(cursor);
    for (int i = 0; i < MOST_ARGUMENTS; i++)
        sqlite3_value_free(cursor->arguments[i]);
    free(cursor);
    return SQLITE_OK;
}

static int next_row(sqlite3_vtab_cursor *base)
{
    function_cursor *cursor = (function_cursor *)base;
    int code = sqlite3_step(cursor->rows);
    cursor->ended = code != SQLITE_ROW;
    if (code != SQLITE_ROW && code != SQLITE_DONE)
        return fail_with((function_table *)base->pVtab, sqlite3_errmsg(cursor->source->database));
    return SQLITE_OK;
}

static int look_up(function_cursor *cursor, int plan, wanted_rows wanted)
{
    function_table *table = (function_table *)cursor->base.pVtab;
    int code = update_result(table, cursor, wanted);
    if (code == SQLITE_OK &&
        (!cursor->rows || cursor->source != table->latest || cursor->plan != plan)) {
        drop_rows(cursor);
        cursor->source = table->latest;
        cursor->source->shares++;
        cursor->plan = plan;
        code = prepare_rows(table->function, cursor, wanted);
    }
    sqlite3_reset(cursor->rows);
    if (code == SQLITE_OK)
        code = sqlite3_bind_text(cursor->rows, 1, wanted.key, -1, SQLITE_TRANSIENT);
    if (code == SQLITE_OK)
        code = sqlite3_bind_text(cursor->rows, 2, wanted.type, -1, SQLITE_TRANSIENT);
    return code == SQLITE_OK ? next_row(&cursor->base) : code;
}

static int start_rows(sqlite3_vtab_cursor *base, int plan, const char *unused, int count,
                      sqlite3_value **values)
{
    (void)unused, (void)count;
    function_cursor *cursor = (function_cursor *)base;
    function_table *table = (function_table *)base->pVtab;
    for (int i = 0; i < MOST_ARGUMENTS; i++) {
        sqlite3_value_free(cursor->arguments[i]);
        cursor->arguments[i] = NULL;
        if (plan >> i & 1 && !(cursor->arguments[i] = sqlite3_value_dup(*values++)))
            return SQLITE_NOMEM;
    }
    const char *type = plan & GIVES_TYPE ? text_argument(*values++) : NULL;
    char *id = NULL;
    gs_error error;
    if (type && binding_type(table->current, type, &id, &error) != GS_OK)
        return fail_with(table, error.message);
    wanted_rows wanted = {id, plan / PER_COLUMN - 1,
                          plan >= PER_COLUMN ? text_argument(*values) : NULL};
    cursor->ended = (plan & GIVES_TYPE && !id) || (plan >= PER_COLUMN && !wanted.key);
    int code = cursor->ended ? SQLITE_OK : look_up(cursor, plan, wanted);
    sqlite3_free(id);
    return code;
}

static int has_ended(sqlite3_vtab_cursor *base)
{
    return ((function_cursor *)base)->ended;
}

static int read_column(sqlite3_vtab_cursor *base, sqlite3_context *answer, int column)
{
    const function_cursor *cursor = (function_cursor *)base;
    int argument = column - ((function_table *)base->pVtab)->function->column_count;
    sqlite3_value *value =
        argument < 0 ? sqlite3_column_value(cursor->rows, column) : cursor->arguments[argument];
    if (value)
        sqlite3_result_value(answer, value);
    return SQLITE_OK;
}

static int read_row_number(sqlite3_vtab_cursor *base, sqlite3_int64 *number)
{
    sqlite3_stmt *rows = ((function_cursor *)base)->rows;
    *number = sqlite3_column_int64(rows, sqlite3_column_count(rows) - 1);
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
    for (const table_function *next = TABLE_FUNCTIONS; next->name && code == SQLITE_OK; next++)
        code = sqlite3_create_module_v2(connection, next->name, &module, binding_share(current),
                                        binding_release);
    return code;
}
