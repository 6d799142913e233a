#include "api/schedule.h"

schedule schedule_of(region *memory, const batch *input, const gs_learn_options *options,
                     size_t first_source, size_t end_source)
{
    return (schedule){.memory = memory,
                      .input = input,
                      .options = options,
                      .first_source = first_source,
                      .end_source = end_source,
                      .planned_for = -1};
}

static uint64_t count_left_out(const schedule *plan)
{
    uint64_t count = 0;
    for (size_t i = plan->first_source; i < plan->end_source; i++)
        count += plan->input->sources.at[i].arrival_count;
    for_each (run, &plan->pending)
        count -= run->length;
    return count;
}

static void list_pending(schedule *plan, gs_store *store)
{
    plan->pending.count = plan->next_run = 0;
    if (!plan->options->again) {
        readings_find_unread(store, plan->memory, plan->input, plan->first_source, plan->end_source,
                             &plan->pending);
        return;
    }
    for (size_t i = plan->first_source; i < plan->end_source; i++) {
        const batch_source *source = &plan->input->sources.at[i];
        if (source->arrival_count)
            vec_push(plan->memory, &plan->pending, (source_run){source, 0, source->arrival_count});
    }
}

run_list schedule_deal(schedule *plan, gs_store *store, region *memory, int64_t newest)
{
    bool is_first = plan->planned_for < 0;
    /* Between two of our versions, another writer may have read some of the same input. */
    if (is_first || (plan->planned_for != newest && !plan->options->again))
        list_pending(plan, store);
    if (is_first)
        plan->already_read = count_left_out(plan);
    plan->planned_for = newest + 1;

    run_list dealt = {0};
    uint64_t room = plan->options->batch_size ? plan->options->batch_size : UINT64_MAX;
    while (room && plan->next_run < plan->pending.count) {
        source_run *rest = &plan->pending.at[plan->next_run];
        size_t length = MIN(rest->length, room);
        vec_push(memory, &dealt, (source_run){rest->source, rest->first, length});
        rest->first += length;
        rest->length -= length;
        room -= length;
        plan->next_run += rest->length == 0;
    }
    return dealt;
}
