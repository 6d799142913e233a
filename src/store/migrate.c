/* Tells a store's format, and brings it up to date. */
#include "store/catalog.h"
#include "store/handle.h"
#include "store/sql.h"
#include "store/tallies/tallies.h"
#include "store/tallies/word_uses.h"

enum { APPLICATION_ID = 0x4752414d }; /* "GRAM" */

static const schema_file FILES[] = {
#include "schema_files.inc"
};

static const char MIGRATE[] = {
#include "src/store/migrate.sql.inc"
};

store_schema schema_built_in(void)
{
    return (store_schema){FILES, COUNT_OF(FILES)};
}

int schema_newest_format(const store_schema *schema)
{
    int newest = 0;
    for (size_t i = 0; i < schema->count; i++)
        newest = MAX(newest, schema->files[i].format);
    return newest;
}

static int64_t read_mark(gs_store *store, region *memory, const char *name)
{
    return sql_scalar(sql_prepare(store, memory, MIGRATE, name), 0);
}

/* A dump of a store keeps its views, but neither of its marks. 0 if this is no such store. */
static int64_t restored_format(gs_store *store, region *memory)
{
    return read_mark(store, memory, "names_its_format") ? read_mark(store, memory, "named_format")
                                                        : read_mark(store, memory, "is_format_1");
}

static void set_marks(gs_store *store, region *memory, int format)
{
    sql_script(store, memory,
               region_format(memory,
                             "PRAGMA application_id = %d; PRAGMA user_version = %d;"
                             "DROP VIEW IF EXISTS gramstore_format;"
                             "CREATE VIEW gramstore_format AS SELECT %d AS format",
                             APPLICATION_ID, format, format));
}

int schema_format(gs_store *store, region *memory)
{
    int64_t application = read_mark(store, memory, "application");
    int64_t format = read_mark(store, memory, "format");
    if (!application && !format && !read_mark(store, memory, "has_schema"))
        return 0;
    bool restored = !application && !format && (format = restored_format(store, memory));
    if (application != APPLICATION_ID && !restored)
        region_fail(memory, GS_STORE,
                    "%s: not a gramstore store, but another program's database; give another path",
                    store->name);
    int newest = schema_newest_format(&store->schema);
    if (format > newest)
        region_fail(memory, GS_STORE,
                    "%s: the store has the newer format %d, and gramstore " GS_VERSION
                    " reads up to %d; upgrade gramstore",
                    store->name, (int)format, newest);
    if (format < 1)
        store_damaged(store, memory, "it has no format number");
    return (int)format;
}

void schema_migrate(gs_store *store, region *memory, int format)
{
    const store_schema *schema = &store->schema;
    int newest = schema_newest_format(schema);
    if (format != newest || !read_mark(store, memory, "application"))
        set_marks(store, memory, newest);
    if (format == newest)
        return;
    for (size_t i = 0; i < schema->count; i++)
        if (schema->files[i].format > format)
            sql_script(store, memory, schema->files[i].text);
    schema_create_views(store, memory, "main");
    /* Format 1 had counts in other forms, which SQL alone cannot pack. */
    if (format <= 1)
        past_rules_migrate(store, memory);
    if (format != 1)
        return;
    int64_t version = store_newest_version(store, memory);
    tallies_recount(store, memory, store_load_model(store, memory, version), 0);
    word_uses_recount(store, memory, version);
}

/* Replaces the view that each "CREATE VIEW name" at the start of a line makes. Views that users
 * have added to the store stay. */
static void create_views_of(gs_store *store, region *memory, const char *text, const char *database)
{
    static const char CREATE[] = "\nCREATE VIEW ";
    for (const char *view = strstr(text, CREATE), *next; view; view = next) {
        const char *name = view + strlen(CREATE);
        next = strstr(name, CREATE);
        int name_size = (int)strcspn(name, " (\n");
        int size = next ? (int)(next - name) : (int)strlen(name);
        sql_script(store, memory,
                   region_format(memory, "DROP VIEW IF EXISTS %s.%.*s; CREATE VIEW %s.%.*s",
                                 database, name_size, name, database, size, name));
    }
}

void schema_create_views(gs_store *store, region *memory, const char *database)
{
    for (size_t i = 0; i < store->schema.count; i++)
        if (!store->schema.files[i].format)
            create_views_of(store, memory,
                            region_format(memory, "\n%s", store->schema.files[i].text), database);
}
