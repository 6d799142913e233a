/* gs_revert, gs_prune and gs_name. */
#include "store/history.h"

#include <inttypes.h>

#include "api/forget.h"
#include "store/corrections.h"
#include "store/labels.h"
#include "store/names.h"
#include "store/records.h"
#include "store/sources.h"
#include "store/tallies/word_uses.h"
#include "store/transaction.h"
#include "store/window.h"

typedef struct {
    gs_store *store;
    bool (*change)(region *scratch, void *context);
    const char *version;
    bool only;
    const gs_version_label *label;
    const char *type, *name;
} request;

/* Unlike learning, these have nothing to create a store from. */
static void change_existing(region *scratch, void *context)
{
    const request *asked = context;
    store_require(asked->store, scratch);
    store_write(asked->store, scratch, asked->change, context);
}

static bool revert(region *scratch, void *context)
{
    const request *asked = context;
    gs_store *store = asked->store;
    version_facts facts = {.action = "revert", .label = label_checked(scratch, asked->label)};
    label_require_free(store, scratch, facts.label.tag);
    int64_t version = asked->only ? 0 : store_version(store, scratch, asked->version);
    arrival_set going = {0};
    if (asked->only)
        going = history_batch(store, scratch, asked->version, &version);
    if (!facts.label.message)
        facts.label.message =
            region_format(scratch, "%s version %" PRId64,
                          asked->only ? "without the batch of" : "back to", version);
    if (asked->only) {
        commit_without(store, scratch, &going, facts, NULL);
        return true;
    }
    working_set *set = working_set_open(store, scratch);
    facts.learner = method_named(scratch, store_totals(store, scratch, version).method);
    sources_revert(store, scratch, version);
    window_reset(store, scratch);
    history_restore(set, version);
    corrections_revert(set, version);
    word_uses_recount(store, scratch, store_commit(set, &facts));
    return true;
}

gs_status gs_revert(gs_store *store, const char *version, bool only, const gs_version_label *label,
                    gs_error *error)
{
    request asked = {store, revert, .version = version, .only = only, .label = label};
    return region_try(store_region(store), change_existing, &asked, error);
}

static bool drop_history(region *scratch, void *context)
{
    const request *asked = context;
    /* A window prunes by itself, and may have gone further. */
    int64_t oldest = store_oldest_version(asked->store, scratch);
    bool is_gone = asked->version && is_all_digits(asked->version) &&
                   strtoll(asked->version, NULL, 10) < oldest &&
                   strtoll(asked->version, NULL, 10) > 0;
    history_prune(asked->store, scratch,
                  is_gone ? oldest : store_version(asked->store, scratch, asked->version));
    return true;
}

static void prune(region *scratch, void *context)
{
    const request *asked = context;
    change_existing(scratch, context);
    store_compact(asked->store, scratch);
}

gs_status gs_prune(gs_store *store, const char *version, gs_error *error)
{
    request asked = {store, drop_history, .version = version};
    return region_try(store_region(store), prune, &asked, error);
}

static bool name_type(region *scratch, void *context)
{
    const request *asked = context;
    const char *name = asked->name && asked->name[0] ? asked->name : NULL;
    if (name)
        label_require_type_name(scratch, name);
    name_assign(asked->store, scratch, store_type(asked->store, scratch, asked->type), name);
    return true;
}

gs_status gs_name(gs_store *store, const char *type, const char *name, gs_error *error)
{
    request asked = {store, name_type, .type = type, .name = name};
    return region_try(store_region(store), change_existing, &asked, error);
}
