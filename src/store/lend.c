#include "store/lend.h"

#include <strings.h>

#include "store/blocks.h"
#include "store/catalog.h"
#include "store/delta.h"
#include "store/handle.h"
#include "store/tallies/members_table.h"
#include "store/tallies/tallies.h"
#include "store/tallies/word_uses.h"
#include "store/transaction.h"

static const char OLDER[] = {
#include "src/store/older.sql.inc"
};

static bool is_among(const char *name, const char *const *names, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (strcasecmp(name, names[i]) == 0)
            return true;
    return false;
}

/* Other pragmas act, or set something when they are given an argument. */
static bool only_reports(const char *pragma, const char *argument)
{
    static const char *const ALWAYS[] = {"table_info",       "table_xinfo",   "table_list",
                                         "index_list",       "index_info",    "index_xinfo",
                                         "integrity_check",  "quick_check",   "database_list",
                                         "foreign_key_list", "function_list", "compile_options"};
    static const char *const WHEN_BARE[] = {"application_id", "user_version", "page_count",
                                            "page_size",      "encoding",     "freelist_count",
                                            "data_version",   "journal_mode", "schema_version"};
    return is_among(pragma, ALWAYS, COUNT_OF(ALWAYS)) ||
           (!argument && is_among(pragma, WHEN_BARE, COUNT_OF(WHEN_BARE)));
}

static int allow_reading(void *context, int action, const char *first, const char *second,
                         const char *database, const char *view)
{
    (void)context, (void)database, (void)view;
    switch (action) {
    case SQLITE_SELECT:
    case SQLITE_READ:
    case SQLITE_RECURSIVE:
    case SQLITE_TRANSACTION:
        return SQLITE_OK;
    case SQLITE_FUNCTION:
        return strcasecmp(second, "load_extension") == 0 ? SQLITE_DENY : SQLITE_OK;
    case SQLITE_PRAGMA:
        return only_reports(first, second) ? SQLITE_OK : SQLITE_DENY;
    case SQLITE_UPDATE:
        /* SQLite asks this when a table function such as json_each first declares its columns. It
         * refuses a real update of the schema by itself. */
        return strcmp(first, "sqlite_master") == 0 ? SQLITE_OK : SQLITE_DENY;
    default:
        return SQLITE_DENY;
    }
}

/* Runs the statements that the named query gives. */
static void make_twins(gs_store *store, region *scratch, const char *name)
{
    VEC(const char *) statements = {0};
    for (sql_query *row = sql_prepare(store, scratch, OLDER, name); sql_next(row);)
        vec_push(scratch, &statements, sql_copy_text(row, 0, scratch));
    /* Only the first statement of each: the text comes from the file. */
    for_each (text, &statements)
        sql_finish(sql_prepare_text(store, scratch, *text));
}

static bool can_prepare(gs_store *store, const char *text)
{
    sqlite3_stmt *statement;
    /* Some pragmas act as soon as they are prepared. */
    sqlite3_set_authorizer(store->db, allow_reading, NULL);
    bool prepared = sqlite3_prepare_v2(store->db, text, -1, &statement, NULL) == SQLITE_OK;
    sqlite3_set_authorizer(store->db, NULL, NULL);
    sqlite3_finalize(statement);
    return prepared;
}

/* The root pages of the temporary tables and indexes that a query opens. NULL if that cannot be
 * told, as when the query calls a function that its caller has yet to add. */
static table *pages_opened(gs_store *store, region *scratch, const char *query)
{
    enum { OPCODE = 1, ROOT_PAGE = 3, DATABASE = 4, TEMPORARY = 1 };
    static const char *const OPENING[] = {"OpenRead", "ReopenIdx"};
    const char *listing = region_format(scratch, "EXPLAIN %s", query);
    if (!can_prepare(store, listing))
        return NULL;
    table *pages = table_new(scratch);
    for (sql_query *step = sql_prepare_text(store, scratch, listing); sql_next(step);)
        if (is_among(sql_get_text(step, OPCODE), OPENING, COUNT_OF(OPENING)) &&
            sql_get_int(step, DATABASE) == TEMPORARY)
            *table_at(pages, (uint64_t)sql_get_int(step, ROOT_PAGE)) = true;
    return pages;
}

/* Each of these is filled by the statement of its name; the other twins, by a recount. */
static const char *const COPIED[] = {"word", "type", "rule"};

typedef struct {
    bool copy[COUNT_OF(COPIED)];
    bool word_uses, recount;
} twin_needs;

static twin_needs needs_of(gs_store *store, region *scratch, const char *query)
{
    const table *pages = query ? pages_opened(store, scratch, query) : NULL;
    twin_needs needs = {0};
    for (sql_query *twin = sql_prepare(store, scratch, OLDER, "twins"); sql_next(twin);) {
        if (pages && !table_get(pages, (uint64_t)sql_get_int(twin, 0), false))
            continue;
        const char *name = sql_get_text(twin, 1);
        for (size_t i = 0; i < COUNT_OF(COPIED); i++)
            needs.copy[i] |= strcmp(name, COPIED[i]) == 0;
        bool counts_words = strcmp(name, "word") == 0 || strcmp(name, "word_use") == 0;
        needs.word_uses |= counts_words;
        needs.recount |= !counts_words && !is_among(name, COPIED, COUNT_OF(COPIED));
    }
    needs.copy[0] |= needs.word_uses;
    return needs;
}

/* Hides the file's tables behind views of the version and empty twins. */
static void set_stage(gs_store *store, region *scratch, int64_t version)
{
    sql_script(store, scratch, sql_named(scratch, OLDER, "choose"));
    sql_run(sql_prepare(store, scratch, OLDER, "shown"), sql_int(version));
    sql_script(store, scratch, sql_named(scratch, OLDER, "core_tables"));
    if (store_next_cut(store, scratch, version))
        sql_script(store, scratch, sql_named(scratch, OLDER, "cut_tables"));
    make_twins(store, scratch, "recounted_tables");
    schema_create_views(store, scratch, "temp");
    make_twins(store, scratch, "users_views");
}

/* It is taken back, since a recount must first read the file's own tables. */
static twin_needs rehearse(gs_store *store, region *memory, int64_t version, const char *query)
{
    region *scratch = region_child(memory);
    sql_script(store, scratch, "SAVEPOINT rehearsal");
    set_stage(store, scratch, version);
    twin_needs needs = needs_of(store, scratch, query);
    region_close(scratch);
    sql_script(store, memory, "ROLLBACK TO rehearsal; RELEASE rehearsal");
    return needs;
}

static void show_older(gs_store *store, region *scratch, int64_t version, const char *query)
{
    twin_needs needs = rehearse(store, scratch, version, query);
    const model *m = needs.recount ? store_load_model(store, scratch, version) : NULL;
    set_stage(store, scratch, version);
    for (size_t i = 0; i < COUNT_OF(COPIED); i++)
        if (needs.copy[i])
            sql_script(store, scratch, sql_named(scratch, OLDER, COPIED[i]));
    if (needs.word_uses)
        word_uses_recount(store, scratch, version);
    if (!m)
        return;
    commit_bigrams(&(delta){.store = store, .memory = scratch, .grammar = m->grammar});
    tallies_recount_shown(store, scratch, m);
    blocks_recount(store, scratch, version, m);
}

struct sqlite3 *store_lend(gs_store *store, region *scratch, const char *version, const char *query)
{
    if (store->lent)
        region_close(store->lent->memory);
    store->lent = NULL;
    gs_store *lent = handle_new(region_child(store->memory), store->name, store->path, store->mode);
    lent->schema = store->schema;
    lent->patience = store->patience;
    store->lent = lent;

    region *reading = region_child(scratch);
    store_begin_reading(lent, reading);
    region *work = region_child(reading);
    int64_t shown = store_version(lent, work, version);
    if (shown < store_newest_version(lent, work))
        show_older(lent, work, shown, query);
    else if (query)
        members_table_offer(lent, work, query, can_prepare);
    region_close(work);
    /* A rollback would undo the temporary tables. */
    sql_check(lent, reading, sqlite3_exec(lent->file, "COMMIT", NULL, NULL, NULL));
    region_close(reading);

    sql_script(lent, scratch, "PRAGMA query_only = ON");
    sqlite3_busy_timeout(lent->db, lent->patience); /* its queries belong to no call of ours */
    sqlite3_limit(lent->db, SQLITE_LIMIT_ATTACHED, 0);
    sqlite3_set_authorizer(lent->db, allow_reading, NULL);
    return lent->db;
}
