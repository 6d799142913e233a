#include <string.h>

#include "compare/overview/overview.h"
#include "formats/report/diagrams.h"
#include "formats/report/page.h"
#include "grammar/exact.h"
#include "grammar/language.h"
#include "store/handle.h"
#include "store/sources.h"
#include "store/store.h"

/* Diagrams of more rules than this, members of classes apart, would not be read. */
enum { MOST_DRAWN_RULES = 1000 };

typedef struct {
    gs_store *store;
    const char *version;
    const gs_sink *html;
} report_call;

/* Templates and the categories of prose have views of their own. */
static bool suits_diagrams(const grammar *g)
{
    size_t drawn = 0;
    for_each (r, &g->rules) {
        const type_traits *head = &g->symbols.at[r->head].traits;
        if (head->kind)
            return false;
        drawn += !rule_is_lexical(r) && head->open == CLOSED;
    }
    return drawn <= MOST_DRAWN_RULES;
}

static void write_report(region *scratch, void *context)
{
    const report_call *call = context;
    int64_t version = store_version(call->store, scratch, call->version);
    version_view *view = view_open(call->store, scratch, version);
    json_t *data = report_overview(view);
    bool exact = tokens_are_exact(store_token_settings_at(call->store, scratch, version).tokens);
    json_put(scratch, data, "store",
             json_string(storable_name(scratch, basename(call->store->name))));
    json_put(scratch, data, "is_exact", json_boolean(exact));
    json_t *diagrams = json_put(scratch, data, "diagrams", json_array());
    if (suits_diagrams(view->g)) {
        grammar *g = store_load_grammar(call->store, scratch, version);
        language_expand(g, SEEN_MEMBERS);
        diagrams_add(scratch, g, exact, diagrams);
    }
    report_page_write(scratch, data, call->html);
}

gs_status gs_report(gs_store *store, const char *version, const gs_sink *html, gs_error *error)
{
    return store_read(store, write_report, &(report_call){store, version, html}, error);
}
