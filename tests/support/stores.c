#include "support/stores.h"

#include <glob.h>
#include <sqlite3.h>
#include <stdio.h>
#include <unistd.h>

#include "support/check.h"

static void remove_folder(void *pattern)
{
    glob_t files;
    if (glob(pattern, 0, NULL, &files) == 0)
        for (size_t i = 0; i < files.gl_pathc; i++)
            unlink(files.gl_pathv[i]);
    globfree(&files);
    *strrchr(pattern, '/') = '\0';
    rmdir(pattern);
}

const char *temporary_path(region *memory, const char *name)
{
    const char *parent = getenv("TMPDIR");
    char *folder = region_format(memory, "%s/gramstore-XXXXXX", parent ? parent : P_tmpdir);
    assert_non_null(mkdtemp(folder));
    region_defer(memory, remove_folder, region_format(memory, "%s/*", folder));
    return region_format(memory, "%s/%s", folder, name);
}

size_t count_files_beside(region *memory, const char *path)
{
    glob_t files;
    const char *pattern = region_format(memory, "%.*s/*", (int)(strrchr(path, '/') - path), path);
    size_t count = glob(pattern, 0, NULL, &files) == 0 ? files.gl_pathc : 0;
    globfree(&files);
    return count;
}

text_buffer read_file(region *memory, const char *path)
{
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    text_buffer content = {0};
    char block[1 << 16];
    for (size_t size = sizeof block; size == sizeof block;) {
        size = fread(block, 1, sizeof block, file);
        vec_append(memory, &content, block, size);
    }
    fclose(file);
    return content;
}

void write_file(const char *path, text_buffer content)
{
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(content.at, 1, content.count, file), content.count);
    fclose(file);
}

bool file_holds(region *memory, const char *path, text_buffer content)
{
    text_buffer found = read_file(memory, path);
    bool same = found.count == content.count && memcmp(found.at, content.at, found.count) == 0;
    vec_free(&found);
    return same;
}

static void close_store(void *store)
{
    gs_store_close(store);
}

gs_store *open_store(region *memory, const char *path)
{
    gs_store *store;
    assert_ok(gs_store_open(path, GS_OPEN_OR_CREATE, &store, &error));
    region_defer(memory, close_store, store);
    return store;
}

gs_status learn_text(gs_store *store, const char *text, const gs_learn_options *options,
                     gs_error *error)
{
    gs_input input = {
        .text = text, .text_size = strlen(text), .format = "lines", .tokens = "spaces"};
    return gs_learn(store, &input, options, NULL, error);
}

const char *random_sentences(region *memory, random_source *random, unsigned count)
{
    static const char *const NOUNS[] = {"cat", "dog", "fox", "owl", "S", "T1", "'tis", "'"};
    static const char *const VERBS[] = {"sees", "hears", "likes"};
    const char *text = "";
    while (count--) {
        const char *subject =
            NOUNS[random_below(random, 1 + random_below(random, COUNT_OF(NOUNS)))];
        const char *verb = VERBS[random_below(random, COUNT_OF(VERBS))];
        const char *object = random_below(random, 6)
                                 ? NOUNS[random_below(random, 3)]
                                 : region_format(memory, "thing%u", random_below(random, 50));
        text = random_below(random, 4)
                   ? region_format(memory, "%sthe %s %s a %s\n", text, subject, verb, object)
                   : region_format(memory, "%sa %s sleeps\n", text, subject);
    }
    return text;
}

const char *rows_of(region *memory, struct sqlite3 *connection, const char *query)
{
    sqlite3_stmt *statement;
    if (sqlite3_prepare_v2(connection, query, -1, &statement, NULL))
        fail_msg("%s: %s", query, sqlite3_errmsg(connection));
    text_buffer rows = {0};
    while (sqlite3_step(statement) == SQLITE_ROW) {
        for (int i = 0; i < sqlite3_column_count(statement); i++) {
            const unsigned char *text = sqlite3_column_text(statement, i);
            vec_append(memory, &rows, text, (size_t)sqlite3_column_bytes(statement, i));
            vec_push(memory, &rows, '|');
        }
        vec_push(memory, &rows, '\n');
    }
    if (sqlite3_finalize(statement))
        fail_msg("%s: %s", query, sqlite3_errmsg(connection));
    vec_push(memory, &rows, '\0');
    return rows.at;
}

const char *query_store(region *memory, gs_store *store, const char *version, const char *query)
{
    sqlite3 *connection;
    assert_ok(gs_connection(store, version, &connection, &error));
    return rows_of(memory, connection, query);
}

const char *dump_store(region *memory, gs_store *store, const char *version)
{
    static const char *const QUERIES[] = {
        "SELECT max(version), action, method, tag, sentences, tokens, rules, types FROM versions",
        "SELECT max(version), words, grammar_bits, data_bits, bits_per_token FROM versions",
        "SELECT * FROM surprises WHERE version = (SELECT max(version) FROM versions)",
        "SELECT * FROM sentences ORDER BY 1",
        "SELECT * FROM occurrences ORDER BY 2, 4",
        "SELECT * FROM words ORDER BY 1",
        "SELECT * FROM word_history ORDER BY 1, 2",
        "SELECT type, frequency, first_version, rules FROM types ORDER BY 1",
        "SELECT head, body, frequency, probability, prior, first_version FROM rules ORDER BY 1, 2",
        "SELECT * FROM rule_history WHERE to_version IS NULL ORDER BY 1, 2",
        "SELECT * FROM lineage ORDER BY 1, 2, 3, 4",
        "SELECT * FROM bigrams ORDER BY 1, 2",
        "SELECT type, expression, frequency FROM members ORDER BY 1, 2",
        "SELECT left_word, right_word, frequency FROM word_bigrams ORDER BY 1, 2",
        "SELECT context, expression, frequency FROM pairs ORDER BY 1, 2"};
    sqlite3 *connection;
    assert_ok(gs_connection(store, version, &connection, &error));
    const char *dump = "";
    for (size_t i = 0; i < COUNT_OF(QUERIES); i++)
        dump = region_format(memory, "%s%s\n%s", dump, QUERIES[i],
                             rows_of(memory, connection, QUERIES[i]));
    return dump;
}

int tamper(const char *path, const char *script)
{
    sqlite3 *connection;
    assert_int_equal(sqlite3_open(path, &connection), SQLITE_OK);
    int code = sqlite3_exec(connection, script, NULL, NULL, NULL);
    sqlite3_close(connection);
    return code;
}
