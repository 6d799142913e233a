#include "learn/egrids/egrids.h"

/* Each grammar in the beam is a copy of the corpus. */
enum { WIDEST_BEAM = 1000 };

void egrids_learn(region *scratch, revision *next, const gs_learn_options *options)
{
    if (options->egrids.beam > WIDEST_BEAM)
        region_fail(scratch, GS_USAGE, "a beam of %u is too wide; use --beam %d or less",
                    options->egrids.beam, WIDEST_BEAM);
    next->stored.load_all(next->stored.source);
    model *initial = egrids_initial(region_child(scratch), next);
    revision_adopt(next, egrids_search(scratch, initial, options));
}
