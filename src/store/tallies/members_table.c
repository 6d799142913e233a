#include "store/tallies/members_table.h"

#include "store/codec.h"
#include "store/handle.h"
#include "store/sql.h"
#include "store/tallies/members.h"

enum { TYPE, EXPRESSION, FREQUENCY };

/* What the table's plans for the query have come to. */
typedef struct {
    gs_store *store;
    bool was_planned, needs_view;
} offer;

typedef struct {
    sqlite3_vtab base;
    offer *made;
} members_table;

typedef struct {
    sqlite3_vtab_cursor base;
    gs_store *store;
    region *memory;
    const char *type;
    size_t limit; /* 0 for all, in any order */
    counted_texts members;
    size_t next;
} members_cursor;

static int open_table(sqlite3 *db, void *made, int count, const char *const *arguments,
                      sqlite3_vtab **opened, char **message)
{
    (void)count, (void)arguments, (void)message;
    int code = sqlite3_declare_vtab(db, "CREATE TABLE x (type TEXT, expression TEXT, frequency)");
    members_table *vtab = code == SQLITE_OK ? sqlite3_malloc(sizeof *vtab) : NULL;
    if (!vtab)
        return code == SQLITE_OK ? SQLITE_NOMEM : code;
    *vtab = (members_table){.made = made};
    *opened = &vtab->base;
    return SQLITE_OK;
}

/* Were it the same function, the module's name would be a table too. */
static int create_table(sqlite3 *db, void *made, int count, const char *const *arguments,
                        sqlite3_vtab **opened, char **message)
{
    return open_table(db, made, count, arguments, opened, message);
}

static int close_table(sqlite3_vtab *vtab)
{
    sqlite3_free(vtab);
    return SQLITE_OK;
}

static bool wants_commonest_first(const sqlite3_index_info *plan)
{
    const struct sqlite3_index_orderby *terms = plan->aOrderBy;
    return plan->nOrderBy && terms[0].iColumn == FREQUENCY && terms[0].desc &&
           (plan->nOrderBy == 1 ||
            (plan->nOrderBy == 2 && terms[1].iColumn == EXPRESSION && !terms[1].desc));
}

/* The filter's arguments are the type, and then the limit and the offset, if they can be used. */
static int plan_query(sqlite3_vtab *vtab, sqlite3_index_info *plan)
{
    int type = -1, bounds[2], bound_count = 0;
    bool has_expression = false;
    for (int i = 0; i < plan->nConstraint; i++) {
        const struct sqlite3_index_constraint *term = &plan->aConstraint[i];
        bool is_equality = term->op == SQLITE_INDEX_CONSTRAINT_EQ;
        if (term->usable && (term->op == SQLITE_INDEX_CONSTRAINT_LIMIT ||
                             term->op == SQLITE_INDEX_CONSTRAINT_OFFSET))
            bounds[bound_count++] = i;
        else if (is_equality && term->iColumn == TYPE && term->usable &&
                 sqlite3_stricmp(sqlite3_vtab_collation(plan, i), "BINARY") == 0)
            type = i;
        else
            has_expression |= is_equality && term->iColumn == EXPRESSION;
    }
    offer *made = ((members_table *)vtab)->made;
    made->was_planned = true;
    made->needs_view |= has_expression || type < 0;
    if (type < 0)
        return SQLITE_CONSTRAINT;
    plan->aConstraintUsage[type] = (struct sqlite3_index_constraint_usage){1, true};
    if (bound_count && plan->nConstraint == 1 + bound_count && wants_commonest_first(plan)) {
        plan->orderByConsumed = true;
        for (int i = 0; i < bound_count; i++)
            plan->aConstraintUsage[bounds[i]].argvIndex = 2 + i;
    }
    sqlite3_value *constant;
    made->needs_view |= sqlite3_vtab_rhs_value(plan, type, &constant) != SQLITE_OK;
    return SQLITE_OK;
}

static int open_cursor(sqlite3_vtab *vtab, sqlite3_vtab_cursor **opened)
{
    members_cursor *cursor = sqlite3_malloc(sizeof *cursor);
    if (!cursor)
        return SQLITE_NOMEM;
    *cursor = (members_cursor){.store = ((members_table *)vtab)->made->store};
    *opened = &cursor->base;
    return SQLITE_OK;
}

static int close_cursor(sqlite3_vtab_cursor *cursor)
{
    region_close(((members_cursor *)cursor)->memory);
    sqlite3_free(cursor);
    return SQLITE_OK;
}

static void find_members(region *scratch, void *context)
{
    members_cursor *cursor = context;
    cursor->type = region_copy(cursor->memory, cursor->type, strlen(cursor->type));
    uint32_t type = type_id_of(cursor->type, strlen(cursor->type));
    /* A statement that is under way keeps the others in one read transaction. */
    sql_next(sql_prepare_text(cursor->store, scratch, "SELECT 1 FROM version"));
    cursor->members =
        cursor->limit ? members_commonest(cursor->store, cursor->memory, type, false, cursor->limit)
                      : members_all(cursor->store, cursor->memory, type);
}

static size_t rows_wanted(int count, sqlite3_value **bounds)
{
    size_t wanted = 1;
    for (int i = 0; i < count; i++) {
        int64_t bound = sqlite3_value_int64(bounds[i]);
        wanted += bound < 0 ? STORED_COUNT_BOUND : MIN(bound, STORED_COUNT_BOUND);
    }
    return count ? wanted : 0;
}

static int start_rows(sqlite3_vtab_cursor *base, int number, const char *name, int count,
                      sqlite3_value **arguments)
{
    (void)number, (void)name;
    members_cursor *cursor = (members_cursor *)base;
    const char *type = (const char *)sqlite3_value_text(arguments[0]);
    cursor->next = 0;
    if (cursor->type) /* the type is a constant */
        return SQLITE_OK;
    cursor->memory = region_root();
    if (!cursor->memory || (!type && sqlite3_value_type(arguments[0]) != SQLITE_NULL))
        return SQLITE_NOMEM;
    gs_monitor monitor = region_monitor(cursor->store->memory);
    region_watch(cursor->memory, &monitor);
    cursor->type = type ? type : "";
    cursor->limit = rows_wanted(count - 1, arguments + 1);
    gs_error error;
    if (region_try(cursor->memory, find_members, cursor, &error) == GS_OK)
        return SQLITE_OK;
    base->pVtab->zErrMsg = sqlite3_mprintf("%s", error.message);
    return error.status == GS_CANCELLED ? SQLITE_INTERRUPT : SQLITE_ERROR;
}

static int next_row(sqlite3_vtab_cursor *cursor)
{
    ((members_cursor *)cursor)->next++;
    return SQLITE_OK;
}

static int is_at_end(sqlite3_vtab_cursor *base)
{
    const members_cursor *cursor = (members_cursor *)base;
    return cursor->next >= cursor->members.count;
}

static int give_column(sqlite3_vtab_cursor *base, sqlite3_context *result, int column)
{
    const members_cursor *cursor = (members_cursor *)base;
    const counted_text *member = &cursor->members.at[cursor->next];
    if (column == FREQUENCY)
        sqlite3_result_int64(result, member->frequency);
    else
        sqlite3_result_text(result, column == TYPE ? cursor->type : member->text, -1,
                            SQLITE_TRANSIENT); // NOLINT(performance-no-int-to-ptr)
    return SQLITE_OK;
}

static int give_row_number(sqlite3_vtab_cursor *cursor, sqlite3_int64 *number)
{
    *number = (sqlite3_int64)((members_cursor *)cursor)->next;
    return SQLITE_OK;
}

static const sqlite3_module MODULE = {.xCreate = create_table,
                                      .xConnect = open_table,
                                      .xBestIndex = plan_query,
                                      .xDisconnect = close_table,
                                      .xDestroy = close_table,
                                      .xOpen = open_cursor,
                                      .xClose = close_cursor,
                                      .xFilter = start_rows,
                                      .xNext = next_row,
                                      .xEof = is_at_end,
                                      .xColumn = give_column,
                                      .xRowid = give_row_number};

void members_table_offer(gs_store *store, region *scratch, const char *query,
                         bool (*can_prepare)(gs_store *store, const char *query))
{
    if (!strcasestr(query, "members"))
        return;
    offer *made = NEW(store->memory, offer, 1);
    made->store = store;
    sql_check(store, scratch, sqlite3_create_module(store->db, "type_members", &MODULE, made));
    sql_script(store, scratch, "CREATE VIRTUAL TABLE temp.members USING type_members");
    if (!can_prepare(store, query) || !made->was_planned || made->needs_view)
        sql_script(store, scratch, "DROP TABLE temp.members");
}
