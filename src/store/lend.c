#include "store/lend.h"

#include <strings.h>

#include "store/blocks.h"
#include "store/catalog.h"
#include "store/delta.h"
#include "store/handle.h"
#include "store/tallies/tallies.h"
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

static void make_empty_twins(gs_store *store, region *scratch)
{
    VEC(const char *) statements = {0};
    for (sql_query *row = sql_prepare(store, scratch, OLDER, "recounted_tables"); sql_next(row);)
        vec_push(scratch, &statements, sql_copy_text(row, 0, scratch));
    /* Only the first statement of each: the text comes from the file. */
    for_each (text, &statements)
        sql_finish(sql_prepare_text(store, scratch, *text));
}

static void show_older(gs_store *store, region *scratch, int64_t version)
{
    model *m = store_load_model(store, scratch, version);
    sql_script(store, scratch, sql_named(scratch, OLDER, "choose"));
    sql_run(sql_prepare(store, scratch, OLDER, "shown"), sql_int(version));
    sql_script(store, scratch, sql_named(scratch, OLDER, "core_tables"));
    make_empty_twins(store, scratch);
    sql_script(store, scratch, sql_named(scratch, OLDER, "grammar_tables"));
    schema_create_views(store, scratch, "temp");
    commit_bigrams(&(delta){.store = store, .memory = scratch, .grammar = m->grammar});
    tallies_recount(store, scratch, m, 0);
    blocks_recount(store, scratch, version, m);
}

struct sqlite3 *store_lend(gs_store *store, region *scratch, const char *version)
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
        show_older(lent, work, shown);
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
