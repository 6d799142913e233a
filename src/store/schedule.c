#include "store/schedule.h"

#include "store/arrivals.h"
#include "store/sources.h"

typedef struct {
    schedule *plan;
    gs_store *store;
    region *memory;
    int64_t newest;
    intake taken;
    int64_t last_id; /* given to an arrival */
} dealing;

/* What has become of the last arrival that was read of a source. */
typedef enum { AS_IT_WAS, CONTINUED, REWRITTEN } ending;

/* What was half written may have ended in half a character, or in what a mask now matches. */
static bool continues(const char *text, const char *earlier, bool is_telling)
{
    size_t shared = 0;
    while (earlier[shared] && earlier[shared] == text[shared])
        shared++;
    return !earlier[shared] || strcmp(earlier + shared, "\ufffd") == 0 ||
           (text[shared] == '<' && (shared || is_telling));
}

static ending compare_ending(const dealing *d, const recognition *known,
                             const waiting_arrival *came)
{
    bool was_unfinished = line_of_position(came->position) == known->unfinished_line;
    region *scratch = region_child(d->memory);
    const char *raw = backlog_raw(d->plan->input, scratch, came);
    arrival_reader *stored = arrivals_open(d->store, scratch, d->newest);
    int64_t id;
    uint32_t unused;
    arrivals_between(stored, known->last_arrival, known->last_arrival);
    ending found = was_unfinished ? REWRITTEN : AS_IT_WAS;
    if (arrivals_next(stored, &id, &unused)) {
        const char *earlier = arrivals_get(stored, id).raw;
        /* One that was taken out stays out. */
        if (continues(raw, earlier, known->is_telling))
            found = (was_unfinished || strlen(raw) > strlen(earlier)) &&
                            readings_hold(d->store, scratch, id)
                        ? CONTINUED
                        : AS_IT_WAS;
    }
    region_close(scratch);
    return found;
}

/* Moves past what was read before. Returns the stored arrival that the next one replaces, or 0. */
static int64_t skip_read(dealing *d, waiting_source *source, recognition *known)
{
    uint64_t start = source->next, skipped = 0;
    int64_t replaced = 0;
    for (uint64_t after = start; after < source->end; source->next = after, skipped++) {
        waiting_arrival came = backlog_next(d->plan->input, &after);
        if (came.position >= known->reached)
            break;
        if (came.position + 1 < known->reached || !known->last_arrival)
            continue;
        ending last = compare_ending(d, known, &came);
        replaced = last == CONTINUED ? known->last_arrival : 0;
        if (last == REWRITTEN && !known->is_telling) {
            *known = (recognition){0};
            source->next = start;
            return 0;
        }
        if (last != AS_IT_WAS)
            break;
    }
    d->plan->already_read += skipped;
    return replaced;
}

static recognition recognise(dealing *d, waiting_source *source)
{
    if (source->reached)
        return d->plan->again ? (recognition){source->stored, source->reached, source->last_arrival,
                                              .is_telling = true}
                              : sources_resume(d->store, d->memory, source);
    if (d->plan->again)
        return (recognition){0};
    recognition known = sources_recognise(d->store, d->memory, d->plan->settings, source);
    if (known.reached || source->skipped_by_tokens)
        return known;
    uint64_t count = token_digests_count_read(d->store, d->memory, d->plan->input, source);
    source->skipped_by_tokens = true;
    d->plan->already_read += count;
    while (count--)
        backlog_next(d->plan->input, &source->next);
    return known;
}

static void take(dealing *d, waiting_source *source, uint64_t most)
{
    source_run run = {source->name, source->next, d->last_id + 1, 0};
    for (; run.length < most && source->next < source->end; run.length++)
        source->reached = intake_count(&d->taken, &source->next) + 1;
    source->last_arrival = d->last_id += (int64_t)run.length;
    vec_push(d->memory, &d->taken.runs, run);
    sources_record(d->store, d->memory, source, d->newest + 1);
}

intake schedule_deal(schedule *plan, gs_store *store, region *memory, int64_t newest)
{
    dealing d = {plan,
                 store,
                 memory,
                 newest,
                 intake_begin(memory, plan->input),
                 readings_last_arrival(store, memory)};
    uint64_t size = plan->batch_size ? plan->batch_size : UINT64_MAX;
    plan->already_read = 0;
    for (; !schedule_is_done(plan); plan->next_source++) {
        waiting_source *source = &plan->input->sources.at[plan->next_source];
        if (source->next == source->end)
            continue;
        region_poll(memory);
        recognition known = recognise(&d, source);
        int64_t replaced = skip_read(&d, source, &known);
        if (source->next < source->end && d.taken.count < size) {
            if (replaced)
                vec_push(memory, &d.taken.replaced, replaced);
            source->stored = known.stored;
            take(&d, source, size - d.taken.count);
        }
        if (source->next < source->end)
            break;
    }
    return d.taken;
}
