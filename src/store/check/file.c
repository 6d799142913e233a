/* The parts of a check that SQLite can do: the file, its schema, and the relations of its rows. */
#include "store/check/inspection.h"
#include "store/handle.h"

static const char FILE_CHECKS[] = {
#include "src/store/check/file.sql.inc"
};

static void add_each_row(inspection *check, sql_query *faults)
{
    while (sql_next(faults))
        add_problem(check, "%s", sql_get_text(faults, 0));
}

void check_file(inspection *check, region *scratch)
{
    add_each_row(check, sql_prepare(check->store, scratch, FILE_CHECKS, "integrity"));
}

/* Users may add tables, indexes and views of their own. */
void check_schema(inspection *check, region *scratch)
{
    gs_store *fresh = handle_new(region_child(scratch), check->store->name, "", GS_OPEN_EXISTING);
    fresh->schema = check->store->schema;
    handle_connect(fresh, fresh->memory, "", &fresh->file);
    schema_migrate(fresh, fresh->memory, 0);
    sql_query *expected = sql_prepare(fresh, fresh->memory, FILE_CHECKS, "definitions");
    sql_query *differs = sql_prepare(check->store, scratch, FILE_CHECKS, "definition_differs");
    while (sql_next(expected))
        add_each_row(check, sql_bind(differs, sql_text(sql_get_text(expected, 0)),
                                     sql_text(sql_get_text(expected, 1)),
                                     sql_text(sql_get_text(expected, 2))));
}

void check_relations(inspection *check, region *scratch)
{
    static const char *const FAULTS[] = {
        "settings", "version_numbers", "intervals", "first_versions", "references", "occurrences",
        "readings", "corpus_sizes",    "word_uses", "counters",       "type_ids",   "runs",
        "templates"};
    for (size_t i = 0; i < COUNT_OF(FAULTS); i++)
        add_each_row(check, sql_prepare(check->store, scratch, FILE_CHECKS, FAULTS[i]));
}
