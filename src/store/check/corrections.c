/* The part of a check that holds the newest version to its corrections. */
#include "store/corrections.h"

#include <inttypes.h>

#include "learn/constraints/constraints.h"
#include "store/check/inspection.h"

void check_corrections(inspection *check, region *scratch)
{
    gs_store *store = check->store;
    if (!sql_scalar(corrections_query(store, scratch, "any"), 0))
        return;
    for (sql_query *fault = corrections_query(store, scratch, "faults"); sql_next(fault);)
        add_problem(check, "%s", sql_get_text(fault, 0));
    int64_t version = store_newest_version(store, scratch);
    model *m = store_load_model(store, scratch, version);
    constraints taught = corrections_at(store, scratch, m->grammar, version);
    id_list broken = constraints_broken(scratch, m, &taught);
    for_each (index, &broken) {
        const correction *c = &taught.corrections.at[*index];
        add_problem(check, "correction %" PRId64 " (%s) does not hold", c->number,
                    CORRECTION_NAMES[c->kind]);
    }
}
