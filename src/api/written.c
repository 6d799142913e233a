#include "api/written.h"

#include "api/settings.h"
#include "store/labels.h"
#include "store/transaction.h"
#include "store/written.h"

typedef struct {
    gs_store *store;
    const grammar *written;
    const token_settings *tokens;
    gs_version_label label;
} import_call;

static bool import(region *scratch, void *context)
{
    const import_call *call = context;
    settings_settle(call->store, scratch, call->tokens, 0);
    label_require_free(call->store, scratch, call->label.tag);
    written_grammar_commit(working_set_open(call->store, scratch), scratch, call->written,
                           call->label);
    return true;
}

void commit_written_grammar(gs_store *store, region *memory, const grammar *written,
                            const token_settings *tokens, const gs_version_label *label)
{
    import_call call = {store, written, tokens, label_checked(memory, label)};
    store_write(store, memory, import, &call);
}
