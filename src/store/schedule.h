/* Deals a backlog out to versions, leaving out what the store has already read. */
#ifndef STORE_SCHEDULE_H
#define STORE_SCHEDULE_H

#include "store/readings.h"

typedef struct {
    backlog *input;
    const gs_input *settings; /* with which it was read */
    bool again;
    uint64_t batch_size; /* 0 for no limit */
    /* The sources that are learned together, less those that are dealt. */
    size_t next_source, end_source;
    uint64_t already_read; /* arrivals left out of the last deal */
} schedule;

/* Takes the arrivals of the version after `newest`, which are none if nothing is left, and records
 * that they are read. Call it within store_write. */
intake schedule_deal(schedule *plan, gs_store *store, region *memory, int64_t newest);

static inline bool schedule_is_done(const schedule *plan)
{
    return plan->next_source == plan->end_source;
}

#endif
