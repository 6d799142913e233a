/* Files that are not what they should be, other users of the file, and changes of format. */
#include <sqlite3.h>
#include <unistd.h>

#include "store/handle.h"
#include "support/check.h"
#include "support/faults.h"
#include "support/stores.h"

static const char FIRST[] = "the cat sees a dog\na dog sleeps\n";
static const char SECOND[] = "the owl hears a fox\n";
static const char COUNT_VERSIONS[] = "SELECT count(*) FROM versions";

static const char *new_store(region *memory)
{
    const char *path = temporary_path(memory, "store.db");
    assert_ok(learn_text(open_store(memory, path), FIRST, NULL, &error));
    return path;
}

static void assert_refused(region *memory, const char *path, const char *cause)
{
    text_buffer before = read_file(memory, path);
    gs_store *store;
    gs_error error;
    assert_int_equal(gs_store_open(path, GS_OPEN_OR_CREATE, &store, &error), GS_STORE);
    assert_null(store);
    if (!strstr(error.message, cause) || !strstr(error.message, path))
        fail_msg("%s", error.message);
    assert_true(file_holds(memory, path, before));
    assert_int_equal(count_files_beside(memory, path), 1);
}

TEST(other_files_are_refused_untouched)
{
    const char *path = temporary_path(memory, "other");
    write_file(path, (text_buffer){(char *)FIRST, strlen(FIRST), 0});
    assert_refused(memory, path, "not a gramstore store");
    write_file(path, (text_buffer){"x", 1, 0});
    assert_refused(memory, path, "not a gramstore store");
    unlink(path);
    assert_int_equal(tamper(path, "CREATE TABLE accounts (name)"), SQLITE_OK);
    assert_refused(memory, path, "another program's database");
    assert_int_equal(tamper(path, "PRAGMA journal_mode = WAL"), SQLITE_OK);
    assert_refused(memory, path, "another program's database");
}

TEST(newer_and_cut_off_stores_are_refused_untouched)
{
    const char *path = new_store(memory);
    text_buffer whole = read_file(memory, path);
    assert_int_equal(tamper(path, "PRAGMA user_version = 9999"), SQLITE_OK);
    assert_refused(memory, path, "upgrade gramstore");
    whole.count /= 2;
    write_file(path, whole);
    assert_refused(memory, path, "damaged");
}

TEST(a_store_appears_with_its_first_version)
{
    const char *path = temporary_path(memory, "store.db");
    gs_store *store;
    assert_int_equal(gs_store_open(path, GS_OPEN_EXISTING, &store, NULL), GS_NOT_FOUND);
    store = open_store(memory, path);
    sqlite3 *connection;
    assert_int_equal(gs_connection(store, NULL, &connection, NULL), GS_NOT_FOUND);
    assert_int_equal(gs_revert(store, "1", false, NULL, NULL), GS_NOT_FOUND);
    assert_int_equal(learn_text(store, "\n", NULL, NULL), GS_INPUT);
    assert_int_equal(count_files_beside(memory, path), 0);
    assert_ok(learn_text(open_store(memory, path), FIRST, NULL, &error));
    assert_string_equal(query_store(memory, store, NULL, COUNT_VERSIONS), "1|\n");
    assert_int_equal(count_files_beside(memory, path), 1);
}

TEST(an_empty_file_can_become_a_store)
{
    const char *path = temporary_path(memory, "store.db");
    write_file(path, (text_buffer){"", 0, 0});
    gs_store *store;
    assert_int_equal(gs_store_open(path, GS_OPEN_EXISTING, &store, NULL), GS_STORE);
    store = open_store(memory, path);
    assert_ok(learn_text(store, FIRST, NULL, &error));
    assert_string_equal(query_store(memory, store, NULL, COUNT_VERSIONS), "1|\n");
}

TEST(the_journal_of_a_deleted_store_stays_out_of_a_new_one)
{
    const char *path = new_store(memory);
    gs_store *store = open_store(memory, path);
    /* Stop the write ever later, until it leaves a journal that holds pages. */
    const char *journal = region_format(memory, "%s-journal", path);
    for (long calls = 0; access(journal, F_OK) || !read_file(memory, journal).at[0]; calls += 5) {
        faults_arm(FAULT_IO_STAYS, calls);
        assert_int_equal(learn_text(store, SECOND, NULL, NULL), GS_IO);
        faults_disarm();
    }
    unlink(path);
    store = open_store(memory, path);
    assert_ok(learn_text(store, "only this\n", NULL, &error));
    assert_string_equal(query_store(memory, store, NULL, "SELECT text FROM sentences"),
                        "only this|\n");
}

TEST(a_read_only_store_can_be_read)
{
    const char *path = new_store(memory);
    assert_ok(learn_text(open_store(memory, path), SECOND, NULL, &error));
    const char *first = dump_store(memory, open_store(memory, path), "1");
    faults_arm(FAULT_READ_ONLY, 0);
    gs_store *store = open_store(memory, path);
    assert_string_equal(dump_store(memory, store, "1"), first);
    assert_string_equal(query_store(memory, store, NULL, COUNT_VERSIONS), "2|\n");
    gs_error error;
    assert_int_equal(learn_text(store, "more\n", NULL, &error), GS_IO);
    assert_non_null(strstr(error.message, "read-only"));
    faults_disarm();
}

typedef struct {
    region *memory;
    gs_store *other;
    const char *seen;
    gs_status rival;
} visit;

static void visit_midway(void *context, const char *stage, uint64_t done, uint64_t total)
{
    (void)total;
    visit *v = context;
    if (strcmp(stage, "writing") != 0 || done != 2)
        return;
    v->rival = learn_text(v->other, "a rival\n", NULL, NULL);
    sqlite3 *connection;
    if (gs_connection(v->other, NULL, &connection, NULL) == GS_OK)
        v->seen = rows_of(v->memory, connection, COUNT_VERSIONS);
}

TEST(during_a_write_readers_see_the_old_version_and_writers_wait)
{
    const char *path = temporary_path(memory, "store.db");
    gs_store *store = open_store(memory, path);
    visit v = {memory, open_store(memory, path), NULL, GS_OK};
    v.other->patience = 20;
    gs_store_monitor(store, &(gs_monitor){.progress = visit_midway, .context = &v});
    assert_ok(learn_text(store, FIRST, NULL, &error));
    assert_null(v.seen);
    assert_int_equal(v.rival, GS_BUSY);
    v.rival = GS_OK;
    assert_ok(learn_text(store, SECOND, NULL, &error));
    assert_string_equal(v.seen, "1|\n");
    assert_int_equal(v.rival, GS_BUSY);
    assert_ok(learn_text(v.other, "a rival\n", NULL, &error));
    assert_string_equal(query_store(memory, store, NULL, COUNT_VERSIONS), "3|\n");
}

static void make_rival_file(void *path, const char *stage, uint64_t done, uint64_t total)
{
    (void)done, (void)total;
    if (strcmp(stage, "writing") == 0)
        write_file(path, (text_buffer){"mine", 4, 0});
}

TEST(a_new_store_replaces_no_file_that_appeared_meanwhile)
{
    const char *path = temporary_path(memory, "store.db");
    gs_store *store = open_store(memory, path);
    gs_store_monitor(store, &(gs_monitor){.progress = make_rival_file, .context = (void *)path});
    assert_int_equal(learn_text(store, FIRST, NULL, NULL), GS_BUSY);
    assert_true(file_holds(memory, path, (text_buffer){"mine", 4, 0}));
    assert_int_equal(count_files_beside(memory, path), 1);
}

static void count_pauses(void *pauses, const char *stage, uint64_t done, uint64_t total)
{
    (void)done, (void)total;
    *(int *)pauses += strstr(stage, "waiting") != NULL;
}

TEST(a_writer_waits_once_for_a_reader_that_never_ends)
{
    const char *path = new_store(memory);
    gs_store *store = open_store(memory, path);
    sqlite3 *reader;
    assert_ok(gs_connection(store, NULL, &reader, &error));
    assert_int_equal(sqlite3_exec(reader, "BEGIN; SELECT * FROM rules", NULL, NULL, NULL), 0);
    assert_int_equal(sqlite3_exec(store->db, "PRAGMA cache_size = 10", NULL, NULL, NULL), 0);
    int pauses = 0;
    store->patience = 20;
    gs_store_monitor(store, &(gs_monitor){.progress = count_pauses, .context = &pauses});
    assert_int_equal(learn_text(store, SECOND, NULL, NULL), GS_BUSY);
    assert_int_equal(pauses, 2);
}

static bool cancel_once_waiting(void *waiting)
{
    return *(bool *)waiting;
}

static void note_waiting(void *waiting, const char *stage, uint64_t done, uint64_t total)
{
    (void)done, (void)total;
    *(bool *)waiting |= strstr(stage, "waiting") != NULL;
}

TEST(a_wait_for_another_writer_can_be_cancelled)
{
    const char *path = new_store(memory);
    sqlite3 *holder;
    sqlite3_open(path, &holder);
    assert_int_equal(sqlite3_exec(holder, "BEGIN IMMEDIATE", NULL, NULL, NULL), SQLITE_OK);
    gs_store *store = open_store(memory, path);
    bool waiting = false;
    gs_store_monitor(store, &(gs_monitor){note_waiting, cancel_once_waiting, &waiting});
    assert_int_equal(learn_text(store, SECOND, NULL, NULL), GS_CANCELLED);
    sqlite3_close(holder);
    gs_store_monitor(store, NULL);
    assert_ok(learn_text(store, SECOND, NULL, &error));
}

TEST(a_lent_connection_only_reads)
{
    const char *path = new_store(memory);
    gs_store *store = open_store(memory, path);
    assert_ok(learn_text(store, SECOND, NULL, &error));
    text_buffer before = read_file(memory, path);
    const char *const refused[] = {"DELETE FROM main.sentence",
                                   "UPDATE type SET name = 'x' WHERE id = 0",
                                   "UPDATE sqlite_master SET sql = ''",
                                   "DROP VIEW rules",
                                   "CREATE TEMP TABLE mine (x)",
                                   "PRAGMA query_only = OFF",
                                   "PRAGMA user_version = 7",
                                   "PRAGMA journal_mode = WAL",
                                   "BEGIN EXCLUSIVE",
                                   "VACUUM",
                                   "ANALYZE",
                                   "SELECT load_extension('absent')",
                                   region_format(memory, "ATTACH '%s2' AS other", path),
                                   region_format(memory, "VACUUM INTO '%s2'", path)};
    const char *const versions[] = {"1", "2"};
    for (size_t v = 0; v < COUNT_OF(versions); v++) {
        sqlite3 *connection;
        assert_ok(gs_connection(store, versions[v], &connection, &error));
        for (size_t i = 0; i < COUNT_OF(refused); i++)
            if (sqlite3_exec(connection, refused[i], NULL, NULL, NULL) == SQLITE_OK)
                fail_msg("%s was allowed", refused[i]);
        assert_string_equal(
            rows_of(memory, connection, "SELECT sum(value) FROM json_each('[1,2]')"), "3|\n");
        assert_string_equal(
            rows_of(memory, connection, "SELECT name FROM pragma_table_info('rules') LIMIT 1"),
            "head|\n");
    }
    assert_true(file_holds(memory, path, before));
    assert_int_equal(count_files_beside(memory, path), 1);
}

/* A handle of a later release, which has one more migration and one more view. */
static gs_store *open_with_trial(region *memory, const char *path, const char *migration)
{
    gs_store *store = open_store(memory, path);
    VEC(schema_file) files = {0};
    vec_append(memory, &files, store->schema.files, store->schema.count);
    vec_push(memory, &files, (schema_file){schema_newest_format(&store->schema) + 1, migration});
    vec_push(memory, &files, (schema_file){0, "CREATE VIEW trials AS SELECT text FROM trial;"});
    store->schema = (store_schema){files.at, files.count};
    return store;
}

static const char TRIAL[] = "CREATE TABLE trial AS SELECT text FROM sentence WHERE length > 3;";
static const char COUNT_TRIALS[] = "SELECT count(*) FROM trials";

TEST(reading_migrates_a_copy_and_writing_the_file)
{
    const char *path = new_store(memory);
    assert_int_equal(tamper(path, "CREATE VIEW mine AS SELECT 7"), SQLITE_OK);
    text_buffer before = read_file(memory, path);
    gs_store *store = open_with_trial(memory, path, TRIAL);
    assert_string_equal(query_store(memory, store, NULL, COUNT_TRIALS), "1|\n");
    assert_ok(gs_learn(store, &(gs_input){.text = "", .format = "log"}, NULL, NULL, &error));
    assert_true(file_holds(memory, path, before));

    assert_ok(learn_text(open_store(memory, path), SECOND, NULL, &error));
    assert_string_equal(query_store(memory, store, NULL, COUNT_TRIALS), "2|\n");
    const char *first = dump_store(memory, store, "1");
    assert_ok(learn_text(store, "one more line here\n", NULL, &error));
    assert_string_equal(dump_store(memory, store, "1"), first);
    assert_int_equal(tamper(path, "SELECT * FROM trials, mine"), SQLITE_OK);
    assert_refused(memory, path, "upgrade gramstore");
}

TEST(a_failed_migration_changes_nothing)
{
    const char *path = new_store(memory);
    text_buffer before = read_file(memory, path);
    gs_store *store = open_with_trial(memory, path, "DELETE FROM sentence; SELECT * FROM absent;");
    assert_int_equal(gs_name(store, "S", "", NULL), GS_STORE);
    assert_true(file_holds(memory, path, before));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(other_files_are_refused_untouched),
        cmocka_unit_test(newer_and_cut_off_stores_are_refused_untouched),
        cmocka_unit_test(a_store_appears_with_its_first_version),
        cmocka_unit_test(an_empty_file_can_become_a_store),
        cmocka_unit_test(the_journal_of_a_deleted_store_stays_out_of_a_new_one),
        cmocka_unit_test(a_read_only_store_can_be_read),
        cmocka_unit_test(during_a_write_readers_see_the_old_version_and_writers_wait),
        cmocka_unit_test(a_new_store_replaces_no_file_that_appeared_meanwhile),
        cmocka_unit_test(a_writer_waits_once_for_a_reader_that_never_ends),
        cmocka_unit_test(a_wait_for_another_writer_can_be_cancelled),
        cmocka_unit_test(a_lent_connection_only_reads),
        cmocka_unit_test(reading_migrates_a_copy_and_writing_the_file),
        cmocka_unit_test(a_failed_migration_changes_nothing),
    };
    return cmocka_run_group_tests(tests, faults_install, NULL);
}
