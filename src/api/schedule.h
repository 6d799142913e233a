/* Deals a command's input out to versions, leaving out what the store has already read. */
#ifndef API_SCHEDULE_H
#define API_SCHEDULE_H

#include "store/readings.h"

/* The sources that are learned together: all of them, or one with `each_file`. */
typedef struct {
    region *memory;
    const batch *input;
    const gs_learn_options *options;
    size_t first_source, end_source;
    run_list pending;
    size_t next_run;       /* those before it are dealt */
    int64_t planned_for;   /* the newest version that `pending` allows for; -1 before any plan */
    uint64_t already_read; /* sentences left out by the first plan */
} schedule;

schedule schedule_of(region *memory, const batch *input, const gs_learn_options *options,
                     size_t first_source, size_t end_source);
/* Takes the runs of the version after `newest`, which are none if nothing is left. They grow in
 * `memory`. Call it within store_write. */
run_list schedule_deal(schedule *plan, gs_store *store, region *memory, int64_t newest);

static inline bool schedule_is_done(const schedule *plan)
{
    return plan->planned_for >= 0 && plan->next_run == plan->pending.count;
}

#endif
