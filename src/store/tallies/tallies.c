/* Brings the tallies up to date. The changes are cut into runs, and while one thread writes a run,
 * others count the next. */
#include "store/tallies/tallies.h"

#include <stdatomic.h>

#include "base/parallel.h"
#include "store/tallies/pairs.h"
#include "store/tallies/runs.h"

/* The tokens in a run of a large commit: few enough to bound its memory and its longest row. */
enum { RUN_TOKENS = 1 << 17 };
/* Word bigrams recur so much, and need so little memory, that one run takes those of several. */
enum { RUNS_PER_BIGRAM_COUNT = 32 };
/* Below this many tokens a thread costs more than it saves. */
enum { FEWEST_TOKENS_FOR_THREADS = 1000 };

enum { JOB_MEMBERS, JOB_WORD_BIGRAMS, JOB_RULE_USERS, COUNTING_JOBS };

/* One round writes the run that the previous one counted. The first writes the pairs. */
typedef struct {
    gs_store *store;
    change_list paired, slice, bigram_slice;
    const run *finished; /* NULL in the first round */
    run *counted;
    bool is_written;
    atomic_uint next_job;
} round_work;

static void write_once(region *memory, round_work *work)
{
    if (work->is_written)
        return;
    work->is_written = true;
    if (work->finished)
        runs_append(work->store, memory, work->finished);
    else
        pairs_add(work->store, memory, &work->paired);
}

/* Only the calling thread writes, since SQLite may call the monitor while it waits for a lock. */
static void take_turn(region *own, unsigned worker, size_t turn, void *context)
{
    (void)turn;
    round_work *work = context;
    if (worker == 0)
        write_once(own, work);
    for (unsigned job; (job = atomic_fetch_add(&work->next_job, 1)) < COUNTING_JOBS;)
        if (job == JOB_MEMBERS)
            count_members(own, &work->slice, &work->counted->rows);
        else if (job == JOB_WORD_BIGRAMS)
            count_word_bigrams(own, &work->bigram_slice, &work->counted->rows);
        else
            count_rule_users(own, &work->slice, &work->counted->rows);
}

static void play_round(region *memory, round_work *work, unsigned threads)
{
    work->is_written = false;
    work->next_job = 0;
    bool is_small = !work->finished && work->counted->tokens < FEWEST_TOKENS_FOR_THREADS;
    parallel_for(memory, is_small ? 1 : threads, 1 + COUNTING_JOBS, take_turn, work);
    write_once(memory, work); /* if other threads took every turn */
}

/* Takes sentences of about this many tokens off the front of `rest`. */
static change_list take_slice(change_list *rest, int64_t tokens)
{
    change_list slice = {rest->grammar, rest->at, 0};
    while (slice.count < rest->count && tokens > 0)
        tokens -= slice.at[slice.count++].length;
    rest->at += slice.count;
    rest->count -= slice.count;
    return slice;
}

static run *run_for(region *memory, const change_list *slice)
{
    run *empty = NEW(memory, run, 1);
    for_each (s, slice) {
        empty->tokens += s->length;
        empty->sentences += (s->count > 0) - (s->stored_count > 0);
    }
    return empty;
}

/* `paired` are the sentences among which to look for new pairs. */
static void write_changes(gs_store *store, region *memory, change_list changes, change_list paired,
                          unsigned threads)
{
    round_work work = {.store = store, .paired = paired};
    change_list uncounted_bigrams = changes;
    region *previous = NULL;
    for (size_t i = 0; changes.count; i++) {
        region *current = region_child(memory);
        work.slice = take_slice(&changes, RUN_TOKENS);
        bool has_bigrams = i % RUNS_PER_BIGRAM_COUNT == 0 || !changes.count;
        int64_t bigram_tokens = changes.count ? RUNS_PER_BIGRAM_COUNT * RUN_TOKENS : INT64_MAX;
        work.bigram_slice = take_slice(&uncounted_bigrams, has_bigrams ? bigram_tokens : 0);
        work.counted = run_for(current, &work.slice);
        play_round(current, &work, threads);
        region_close(previous);
        previous = current;
        work.finished = work.counted;
    }
    if (work.finished)
        runs_append(store, memory, work.finished);
    region_close(previous);
    runs_merge(store, memory);
}

static int by_origin(const void *a, const void *b)
{
    return ORDER(((const sentence *)a)->origin, ((const sentence *)b)->origin);
}

static bool has_changed(const sentence *s)
{
    return s->count != s->stored_count || (s->count && !derivations_equal(s->tree, s->stored_tree));
}

/* With `afresh`, every sentence counts as new. */
static change_list changes_in(region *memory, const model *m, bool afresh)
{
    VEC(sentence) changed = {0};
    for_each (loaded, &m->sentences) {
        sentence s = *loaded;
        if (afresh)
            s.stored_count = 0;
        if (has_changed(&s))
            vec_push(memory, &changed, s);
    }
    vec_sort(&changed, by_origin);
    return (change_list){m->grammar, changed.at, changed.count};
}

/* After a fresh search or a large revert, counting anew is less work than taking the old counts
 * back, and leaves nothing to cancel out. It needs the whole corpus. */
static bool is_better_recounted(gs_store *store, region *memory, const model *m)
{
    int64_t loaded = 0, changed = 0;
    for_each (s, &m->sentences) {
        loaded += s->stored_count > 0;
        changed += s->stored_count > 0 && has_changed(s);
    }
    return 2 * changed > loaded && loaded == runs_sentences(store, memory);
}

void tallies_commit(gs_store *store, region *memory, const model *m, unsigned threads)
{
    region *scratch = region_child(memory);
    change_list changes = changes_in(scratch, m, false), paired = changes;
    if (is_better_recounted(store, scratch, m)) {
        runs_clear(store, scratch);
        changes = changes_in(scratch, m, true);
    }
    write_changes(store, scratch, changes, paired, threads);
    region_close(scratch);
}

void tallies_recount(gs_store *store, region *memory, const model *m, unsigned threads)
{
    region *scratch = region_child(memory);
    runs_clear(store, scratch);
    pairs_clear(store, scratch);
    change_list changes = changes_in(scratch, m, true);
    write_changes(store, scratch, changes, changes, threads);
    region_close(scratch);
}
