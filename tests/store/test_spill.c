/* A write that outgrows SQLite's cache leaves readers alone until its commit. */
#include <sqlite3.h>

#include "store/handle.h"
#include "store/sql.h"
#include "store/transaction.h"
#include "support/check.h"
#include "support/stores.h"

static const char TOTAL[] = "SELECT count(*), sum(length(text)) FROM filler";

typedef struct {
    gs_store *store;
    sqlite3 *reader; /* has no patience at all */
    const char *before;
    bool commits;
} scene;

static bool change_much(region *scratch, void *context)
{
    const scene *s = context;
    sql_script(s->store, scratch,
               "PRAGMA cache_size = 4; UPDATE filler SET text = text || 'longer';"
               "INSERT INTO filler SELECT text FROM filler; UPDATE filler SET text = text || '!'");
    assert_string_equal(rows_of(scratch, s->reader, TOTAL), s->before);
    assert_string_equal(rows_of(scratch, s->reader, "PRAGMA integrity_check"), "ok|\n");
    assert_string_equal(rows_of(scratch, s->store->db, TOTAL), "8000|856000|\n");
    return s->commits;
}

static void close_reader(void *reader)
{
    sqlite3_close(reader);
}

TEST(readers_see_the_old_pages_until_the_commit)
{
    const char *path = temporary_path(memory, "store.db");
    scene s = {open_store(memory, path), .before = "4000|400000|\n"};
    assert_ok(learn_text(s.store, "a b\n", NULL, &error));
    assert_int_equal(tamper(path, "CREATE TABLE filler AS WITH n (i) AS (SELECT 1 UNION ALL SELECT "
                                  "i + 1 FROM n LIMIT 4000) SELECT format('%100d', i) text FROM n"),
                     SQLITE_OK);
    assert_int_equal(sqlite3_open(path, &s.reader), SQLITE_OK);
    region_defer(memory, close_reader, s.reader);
    text_buffer file = read_file(memory, path);

    store_write(s.store, memory, change_much, &s);
    assert_true(file_holds(memory, path, file));

    s.commits = true;
    store_write(s.store, memory, change_much, &s);
    assert_string_equal(rows_of(memory, s.reader, TOTAL), "8000|856000|\n");
    assert_string_equal(rows_of(memory, s.reader, "PRAGMA integrity_check"), "ok|\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(readers_see_the_old_pages_until_the_commit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
