#include <stdlib.h>
#include <string.h>

#include "cli/monitor.h"
#include "cli/rows.h"
#include "cli/type_names.h"
#include "cli/verb.h"
#include "extension/extension.h"

/* SQLite's steps between looks for Ctrl-C: well under a millisecond. */
enum { STEPS_BETWEEN_POLLS = 10000 };

static bool csv;

static char *read_query(const char *argument)
{
    if (strcmp(argument, "-") != 0)
        return allocated(strdup(argument));
    char *query = NULL;
    size_t room;
    ssize_t size = getdelim(&query, &room, '\0', stdin);
    if (size <= 0 || ferror(stdin) || query[size - 1] == '\0')
        fail("there is no query on standard input");
    return query;
}

static int is_interrupted(void *context)
{
    (void)context;
    return monitor_signal();
}

static _Noreturn void fail_on(sqlite3 *connection)
{
    int code = sqlite3_errcode(connection);
    if (code == SQLITE_AUTH || code == SQLITE_READONLY)
        fail("sql only reads: a query cannot write, attach or load anything");
    fail("the query failed: %s", sqlite3_errmsg(connection));
}

static sqlite3_stmt *prepare_one_statement(sqlite3 *connection, const char *query)
{
    sqlite3_stmt *statement, *second;
    if (sqlite3_prepare_v2(connection, query, -1, &statement, &query))
        fail_on(connection);
    if (!statement)
        fail("the query is empty");
    if (sqlite3_prepare_v2(connection, query, -1, &second, NULL) || second)
        fail("sql runs one statement at a time; remove what follows the first ';'");
    return statement;
}

static int run(const invocation *call)
{
    if (csv && call->json)
        fail("choose one of --csv and --json");
    char *query = read_query(call->arguments[0]);
    sqlite3 *connection;
    require(gs_connection_for(call->store, call->at, query, &connection, call->error));
    if (extension_register(connection, call->store_path, call->at))
        fail_on(connection);
    sqlite3_progress_handler(connection, STEPS_BETWEEN_POLLS, is_interrupted, NULL);
    char *resolved = with_type_ids(connection, query);
    sqlite3_stmt *statement = prepare_one_statement(connection, resolved);
    sqlite3_free(resolved);
    free(query);
    monitor_yield_to_results();
    if (!(csv ? print_rows_as_csv : call->json ? print_rows_as_json : print_rows)(statement))
        fail_on(connection);
    sqlite3_finalize(statement);
    return 0;
}

const verb sql_verb = {
    .name = "sql",
    .arguments = "STORE QUERY",
    .fewest = 1,
    .most = 1,
    .summary = "run a read-only query",
    .details = "With - for QUERY, reads it from standard input. The views include versions, "
               "sentences, occurrences, rules, rule_history, types, members, lineage, bigrams, "
               "word_bigrams, pairs and spans. A type's name stands for its id. The functions of "
               "the SQLite extension are built in.",
    .examples = "  gramstore sql bible.db \"SELECT * FROM members WHERE type = 'T12'\"\n"
                "  gramstore sql bible.db \"SELECT * FROM rules\" --at genesis --csv\n"
                "  gramstore sql bible.db - --json < question.sql",
    .shared = TAKES_AT | TAKES_JSON | TAKES_QUERY,
    .options =
        (const option[]){
            {"csv", NULL, "Print CSV that is safe to open in a spreadsheet", .flag = &csv}, {0}},
    .run = run,
};
