/* gs_revert, gs_prune and gs_name. */
#include "store/history.h"

#include <inttypes.h>

#include "store/commit.h"
#include "store/corrections.h"
#include "store/labels.h"
#include "store/names.h"
#include "store/transaction.h"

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
    gs_version_label label = label_checked(scratch, asked->label);
    label_require_free(asked->store, scratch, label.tag);
    int64_t version = store_version(asked->store, scratch, asked->version);
    if (!label.message)
        label.message = region_format(scratch,
                                      asked->only ? "without the batch of version %" PRId64
                                                  : "back to version %" PRId64,
                                      version);
    working_set *set = working_set_open(asked->store, scratch);
    version_totals model_version =
        asked->only ? set->before : store_totals(asked->store, scratch, version);
    (asked->only ? history_take_out : history_restore)(set, version);
    if (asked->only)
        corrections_keep(set, scratch);
    else
        corrections_revert(set, version);
    store_commit(set, &(version_facts){.action = "revert",
                                       .learner = method_named(scratch, model_version.method),
                                       .label = label});
    history_redate_words(asked->store, scratch);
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
    history_prune(asked->store, scratch, store_version(asked->store, scratch, asked->version));
    corrections_prune(asked->store, scratch);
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
