/* Whatever a store holds, each call returns, and a write that fails leaves the file alone.
 *
 * By default this tries an even sample of the damage; `make faults` tries all of it. */
#include <sqlite3.h>

#include "support/check.h"
#include "support/faults.h"
#include "support/stores.h"

static const char BATCH[] = "the cat sees a dog\nthe yak hears a gnu\na cat sleeps\n";

static const char *const METHODS[] = {"mdl", "egrids", "emile"};

static bool discard(void *context, const char *bytes, size_t size)
{
    (void)context, (void)bytes, (void)size;
    return true;
}

static const gs_sink NOWHERE = {discard, NULL};

static text_buffer sound_store(region *memory, const char *path, const char *method_name)
{
    gs_store *store = open_store(memory, path);
    random_source random = random_seeded(2, 0);
    for (int i = 0; i < 3; i++)
        assert_ok(learn_text(store, random_sentences(memory, &random, 12),
                             &(gs_learn_options){.method = method_name}, &error));
    assert_ok(gs_revert(store, "2", true, NULL, &error));
    return read_file(memory, path);
}

static bool pass_hit(void *context, const gs_hit *hit)
{
    (void)context;
    return hit->match != NULL;
}

static void read_everything(gs_store *store, const char *version)
{
    sqlite3 *connection;
    gs_connection(store, version, &connection, NULL);
    gs_export(store, &(gs_export_options){.version = version}, &NOWHERE, NULL);
    gs_check(store, version, &NOWHERE, NULL);
    gs_log(store, version, &NOWHERE, NULL);
    gs_types(store, &(gs_types_options){.version = version}, &NOWHERE, NULL);
    gs_show(store, version, "T1", 0, &NOWHERE, NULL);
    gs_diff(store, &(gs_diff_options){.to = version}, &NOWHERE, NULL);
    gs_compare(store, &(gs_compare_options){version, "1", "rest", .over = "source"}, &NOWHERE,
               NULL);
    gs_find(store, &(gs_find_options){version, "* {T1}", .sort = "left"}, pass_hit, NULL, NULL);
    gs_grammar *loaded;
    if (gs_grammar_open(store, version, &loaded, NULL) != GS_OK)
        return;
    const gs_parse *result;
    gs_parse_text(loaded, BATCH, strlen(BATCH), &result, NULL);
    gs_generate(loaded, &(gs_generate_options){.count = 3}, &NOWHERE, NULL);
    gs_grammar_close(loaded);
}

static gs_status write_one_way(gs_store *store, int way, gs_error *error)
{
    gs_learn_options options = {.threads = 1, .rebuild = way == 1};
    if (way == 0)
        return learn_text(store, BATCH, &options, error);
    if (way == 1)
        return gs_learn(store, NULL, &options, NULL, error);
    if (way == 5)
        return gs_forget(store, &(gs_forget_options){.matching = "dog", .erase = true}, NULL,
                         error);
    return way == 4 ? gs_prune(store, "3", error)
                    : gs_revert(store, way == 2 ? "2" : "1", way == 3, NULL, error);
}

/* Returns whether any write noticed the damage. */
static bool use_in_every_way(region *memory, const char *path)
{
    region *scratch = region_child(memory);
    text_buffer damaged = read_file(scratch, path);
    bool noticed = false;
    for (int way = 0; way < 6; way++) {
        gs_store *store;
        gs_error error;
        if (gs_store_open(path, GS_OPEN_EXISTING, &store, &error) == GS_OK) {
            if (way < 2)
                read_everything(store, way ? "2" : NULL);
            write_one_way(store, way, &error);
        }
        gs_store_close(store);
        noticed |= error.status == GS_STORE;
        /* A prune or an erasure may commit, and then fail to compact. */
        if (error.status != GS_OK && way < 4)
            assert_true(file_holds(scratch, path, damaged));
        write_file(path, damaged);
    }
    region_close(scratch);
    return noticed;
}

/* Statements that spoil some or all of each column of each table. */
static const char SPOILERS[] =
    "WITH spoiler(type, value) AS (VALUES"
    " ('INTEGER', '0'), ('INTEGER', '-1'), ('INTEGER', '1'), ('INTEGER', '@ + 1'),"
    " ('INTEGER', '2000000000'), ('INTEGER', '9223372036854775807'), ('INTEGER', 'NULL'),"
    " ('REAL', '-1'), ('REAL', '1e-320'), ('REAL', '1e99'), ('REAL', '9e999'),"
    " ('TEXT', ''''''), ('TEXT', '''S'''), ('TEXT', '''T999 '' || @'), ('TEXT', '@ || '' '' || @'),"
    " ('TEXT', '@ || x''ff'''), ('TEXT', 'x''00'' || @'),"
    " ('BLOB', 'x'''''), ('BLOB', 'x''ffffffff0f'''), ('BLOB', 'x''80'''),"
    " ('BLOB', 'CAST(@ || @ AS BLOB)'), ('BLOB', 'substr(@, 2)')),"
    " share(test) AS (VALUES ('1'), ('unicode(substr(quote(@), -2)) % 2'))"
    "SELECT replace(format('UPDATE OR REPLACE %s SET @ = %s WHERE %s', t.name, value, test),"
    "               '@', c.name) "
    "FROM sqlite_schema t, pragma_table_info(t.name) c JOIN spoiler ON spoiler.type = c.type, "
    "share "
    "WHERE t.type = 'table' "
    "UNION ALL SELECT 'DELETE FROM ' || name FROM sqlite_schema WHERE type = 'table' "
    "UNION ALL SELECT 'DROP TABLE ' || name FROM sqlite_schema WHERE type = 'table'";

TEST(spoiled_columns)
{
    size_t stride = getenv("EVERY_FAULT") ? 1 : 79, tried = 0, noticed = 0;
    for (size_t m = 0; m < COUNT_OF(METHODS); m++) {
        const char *path = temporary_path(memory, "store.db");
        text_buffer sound = sound_store(memory, path, METHODS[m]);
        assert_false(use_in_every_way(memory, path));
        char *rest = (char *)query_store(memory, open_store(memory, path), NULL, SPOILERS);
        for (char *spoiler; (spoiler = strsep(&rest, "\n")) && *spoiler;) {
            if (tried++ % stride)
                continue;
            *strrchr(spoiler, '|') = '\0';
            write_file(path, sound);
            if (tamper(path, spoiler) == SQLITE_OK)
                noticed += use_in_every_way(memory, path);
        }
    }
    assert_true(noticed >= 10);
}

TEST(spoiled_bytes)
{
    const char *path = temporary_path(memory, "store.db");
    text_buffer content = sound_store(memory, path, "egrids");
    random_source random = random_seeded(3, 0);
    size_t noticed = 0;
    for (int trial = 0; trial < (getenv("EVERY_FAULT") ? 5000 : 80); trial++) {
        /* Most of a small store is empty space. */
        size_t place;
        do
            place = random_below(&random, (uint32_t)content.count);
        while (!content.at[place]);
        char sound = content.at[place];
        content.at[place] = (char)random_bits(&random);
        write_file(path, content);
        content.at[place] = sound;
        noticed += use_in_every_way(memory, path);
    }
    assert_true(noticed >= 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(spoiled_columns),
                                       cmocka_unit_test(spoiled_bytes)};
    return cmocka_run_group_tests(tests, faults_install, NULL);
}
