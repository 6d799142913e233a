#include "extension/functions.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>

static const char RULES[] = {
#include "src/extension/rules.sql.inc"
};
static const char DIFF[] = {
#include "src/extension/diff.sql.inc"
};
static const char COMPARE[] = {
#include "src/extension/compare.sql.inc"
};

gs_status require_type(binding *current, const char *type, char **id, gs_error *error)
{
    gs_status status = binding_type(current, type, id, error);
    if (status != GS_OK || *id)
        return status;
    snprintf(error->message, sizeof error->message,
             "there is no type '%s'; the view `types` lists the ids and names", type);
    return error->status = GS_NOT_FOUND;
}

/* ---- Ways to make rows ---- */

static const char *version_of(const row_request *request, int argument)
{
    return binding_version(request->current, request->arguments[argument]);
}

static gs_status fail_as(const row_request *request, sqlite3 *connection)
{
    return refuse(request->error, GS_STORE, sqlite3_errmsg(connection));
}

/* Takes the row whose values have been bound. */
static bool add_row(sqlite3_stmt *insert)
{
    sqlite3_step(insert);
    return sqlite3_reset(insert) == SQLITE_OK;
}

static void bind_text(sqlite3_stmt *statement, int place, const char *text)
{
    sqlite3_bind_text(statement, place, text, -1, SQLITE_STATIC);
}

/* Unless `status` is a failure already, takes the rows of a query. Finalises it. */
static gs_status copy_rows(const row_request *request, sqlite3_stmt *query, gs_status status)
{
    int code = SQLITE_DONE;
    while (status == GS_OK && (code = sqlite3_step(query)) == SQLITE_ROW) {
        for (int i = 0; i < sqlite3_column_count(query); i++)
            sqlite3_bind_value(request->insert, i + 1, sqlite3_column_value(query, i));
        if (!add_row(request->insert))
            status = fail_as(request, sqlite3_db_handle(request->insert));
    }
    if (status == GS_OK && code != SQLITE_DONE)
        status = fail_as(request, sqlite3_db_handle(query));
    sqlite3_finalize(query);
    return status;
}

static bool bind_report(void *query, const char *bytes, size_t size)
{
    return sqlite3_bind_text64(query, 1, bytes, size, SQLITE_TRANSIENT, SQLITE_UTF8) == SQLITE_OK;
}

static gs_status prepare(const row_request *request, sqlite3 *connection, const char *text,
                         sqlite3_stmt **query)
{
    return sqlite3_prepare_v2(connection, text, -1, query, NULL) == SQLITE_OK
               ? GS_OK
               : fail_as(request, connection);
}

/* The program's own views will not do: under `sql --at`, they lack the later versions. */
static gs_status prepare_on_views(const row_request *request, const char *version, const char *text,
                                  sqlite3_stmt **query)
{
    loan *held = request->loan;
    gs_status status =
        held->lender ? GS_OK : binding_open_again(request->current, &held->lender, request->error);
    if (status == GS_OK && !held->lent)
        status = gs_connection(held->lender, version, &held->lent, request->error);
    return status == GS_OK ? prepare(request, held->lent, text, query) : status;
}

/* ---- The functions ---- */

static gs_status make_rules(const row_request *request)
{
    sqlite3_stmt *query = NULL;
    gs_status status = prepare_on_views(request, NULL, RULES, &query);
    if (status == GS_OK)
        status = gs_log(request->store, version_of(request, 0), &(gs_sink){bind_report, query},
                        request->error);
    return copy_rows(request, query, status);
}

static gs_status make_members(const row_request *request)
{
    static const char *const QUERIES[] = {
        "SELECT type, expression, frequency FROM members",
        "SELECT type, expression, frequency FROM members WHERE type = ?1",
        "SELECT type, expression, frequency FROM members WHERE expression = ?1"};
    const char *type = text_argument(request->arguments[1]);
    char *id = NULL;
    sqlite3_stmt *query = NULL;
    gs_status status = prepare_on_views(request, version_of(request, 0),
                                        QUERIES[type ? 1 : request->column + 1], &query);
    if (status == GS_OK && type)
        status = require_type(request->current, type, &id, request->error);
    if (id)
        sqlite3_bind_text(query, 1, id, -1, sqlite3_free);
    else if (status == GS_OK && request->column != NO_COLUMN)
        bind_text(query, 1, request->value);
    return copy_rows(request, query, status);
}

static gs_status make_diff(const row_request *request)
{
    gs_diff_options options = {
        .from = text_argument(request->arguments[0]), .to = version_of(request, 1), .full = true};
    sqlite3_stmt *query = NULL;
    gs_status status = prepare(request, sqlite3_db_handle(request->insert), DIFF, &query);
    if (status == GS_OK)
        status = gs_diff(request->store, &options, &(gs_sink){bind_report, query}, request->error);
    return copy_rows(request, query, status);
}

static gs_status make_findings(const row_request *request)
{
    gs_compare_options options = {.left = text_argument(request->arguments[0]),
                                  .right = text_argument(request->arguments[1]),
                                  .version = version_of(request, 2)};
    sqlite3_stmt *query = NULL;
    gs_status status = prepare(request, sqlite3_db_handle(request->insert), COMPARE, &query);
    if (status == GS_OK)
        status =
            gs_compare(request->store, &options, &(gs_sink){bind_report, query}, request->error);
    return copy_rows(request, query, status);
}

static bool add_run(void *insert, int64_t first, int64_t last)
{
    bool added = true;
    for (int64_t id = first; id <= last && added; id++) {
        sqlite3_bind_int64(insert, 1, id);
        added = add_row(insert);
    }
    return added;
}

static gs_status make_set(const row_request *request)
{
    return gs_pick(request->store, version_of(request, 1), text_argument(request->arguments[0]),
                   add_run, request->insert, request->error);
}

/* As a JSON array, for the caller to free; NULL for want of memory. */
static char *fillers_of(const gs_hit *hit)
{
    json_t *list = json_array();
    bool whole = true;
    for (size_t i = 0; i < hit->filler_count; i++)
        whole &= json_array_append_new(list, json_string(hit->fillers[i])) == 0;
    char *text = whole ? json_dumps(list, JSON_COMPACT) : NULL;
    json_decref(list);
    return text;
}

static bool add_hit(void *insert, const gs_hit *hit)
{
    const int64_t numbers[] = {hit->occurrence, hit->sentence, hit->line, (int64_t)hit->start,
                               (int64_t)hit->end};
    const char *const texts[] = {hit->source, hit->left, hit->match, hit->right};
    int place = 0;
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        sqlite3_bind_int64(insert, ++place, numbers[i]);
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        bind_text(insert, ++place, texts[i]);
    char *fillers = fillers_of(hit);
    sqlite3_bind_text(insert, ++place, fillers, -1, free);
    return fillers && add_row(insert);
}

static gs_status make_hits(const row_request *request)
{
    gs_find_options options = {.pattern = text_argument(request->arguments[0]),
                               .set = text_argument(request->arguments[1]),
                               .version = version_of(request, 2)};
    return gs_find(request->store, &options, add_hit, request->insert, request->error);
}

enum { SPAN_SENTENCE, SPAN_TYPE, SPAN_FIRST, SPAN_LAST, SPAN_EXPRESSION, SPAN_NAME, SPAN_COLUMNS };

static bool add_span(void *insert, const gs_stored_span *span)
{
    sqlite3_bind_int64(insert, 1 + SPAN_SENTENCE, span->sentence);
    bind_text(insert, 1 + SPAN_TYPE, span->type);
    sqlite3_bind_int64(insert, 1 + SPAN_FIRST, (int64_t)span->first);
    sqlite3_bind_int64(insert, 1 + SPAN_LAST, (int64_t)span->last);
    bind_text(insert, 1 + SPAN_EXPRESSION, span->expression);
    bind_text(insert, 1 + SPAN_NAME, span->name);
    return add_row(insert);
}

static gs_status make_spans(const row_request *request)
{
    gs_spans_options options = {.version = version_of(request, 0)};
    if (request->column == SPAN_TYPE)
        options.type = request->value;
    if (request->column == SPAN_SENTENCE && !(options.sentence = strtoll(request->value, NULL, 10)))
        return GS_OK;
    return gs_spans(request->store, &options, add_span, request->insert, request->error);
}

#define COLUMN(place) (1U << (place))

const table_function TABLE_FUNCTIONS[] = {
    {"gramstore_rules", make_rules, "version HIDDEN",
     "head TEXT, body TEXT, frequency INTEGER, probability REAL", .column_count = 4,
     .type_column = 0, .keys = COLUMN(1)},
    {"gramstore_members", make_members, "version HIDDEN, of_type HIDDEN",
     "type TEXT, expression TEXT, frequency INTEGER", .column_count = 3, .type_column = 0,
     .keys = COLUMN(1), .narrowing = COLUMN(0) | COLUMN(1)},
    {"gramstore_diff", make_diff, "from_version HIDDEN, to_version HIDDEN",
     "kind TEXT, change TEXT, type TEXT, item TEXT, before, after, example TEXT, detail TEXT",
     .column_count = 8, .type_column = 2, .keys = COLUMN(3)},
    {"gramstore_compare", make_findings, "left_set HIDDEN, right_set HIDDEN, version HIDDEN",
     "kind TEXT, type TEXT, item TEXT, left_count INTEGER, right_count INTEGER, left_rate REAL, "
     "right_rate REAL, log_ratio REAL, p REAL, summary TEXT, detail TEXT",
     .column_count = 11, .type_column = 1, .keys = COLUMN(2)},
    {"gramstore_set", make_set, "picked_by HIDDEN, version HIDDEN", "occurrence INTEGER",
     .column_count = 1, .type_column = NO_COLUMN, .keys = COLUMN(0)},
    {"gramstore_find", make_hits, "pattern HIDDEN, within HIDDEN, version HIDDEN",
     "occurrence INTEGER, sentence INTEGER, line INTEGER, start INTEGER, end INTEGER, source TEXT, "
     "before TEXT, hit TEXT, after TEXT, fillers TEXT",
     .column_count = 10, .type_column = NO_COLUMN, .keys = COLUMN(0) | COLUMN(1)},
    {"spans", make_spans, "version HIDDEN",
     "sentence INTEGER, type TEXT, first INTEGER, last INTEGER, expression TEXT, name TEXT",
     .column_count = SPAN_COLUMNS, .type_column = SPAN_TYPE,
     .keys = COLUMN(SPAN_SENTENCE) | COLUMN(SPAN_EXPRESSION),
     .narrowing = COLUMN(SPAN_SENTENCE) | COLUMN(SPAN_TYPE)},
    {0}};
