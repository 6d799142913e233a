/* Brings the tallies up to date. The changes are cut into runs, which other threads count while
 * this one finds the pairs. */
#include "store/tallies/tallies.h"

#include "base/background.h"
#include "base/parallel.h"
#include "store/ngrams.h"
#include "store/tallies/pairs.h"
#include "store/tallies/runs.h"

/* The tokens in a run of a large commit: few enough to count within the processor's cache. */
enum { RUN_TOKENS = 1 << 18 };
/* Words and their n-grams recur so much that one run takes those of several. */
enum { RUNS_PER_WORD_COUNT = 8 };
/* Below this many tokens a thread costs more than it saves. */
enum { FEWEST_TOKENS_FOR_THREADS = 1000 };

enum { JOB_NGRAMS = TALLY_KINDS };

typedef struct {
    int kind; /* a tally's, or JOB_NGRAMS */
    change_list changes;
    size_t run;
    const ngram_run *ngrams;
} counting_job;

typedef struct {
    region *memory; /* keeps what is counted */
    unsigned threads;
    bool with_ngrams;
    VEC(run) runs;
    VEC(counting_job) jobs;
} counting;

static void count_job(region *own, unsigned worker, size_t index, void *context)
{
    (void)worker;
    const counting *work = context;
    counting_job *job = &work->jobs.at[index];
    if (job->kind == JOB_NGRAMS) {
        job->ngrams =
            ngram_run_count(own, job->changes.grammar, job->changes.at, job->changes.count);
        return;
    }
    region *scratch = region_child(own);
    tally entries = tally_count(scratch, job->kind, &job->changes);
    work->runs.at[job->run].tallies[job->kind] = tally_pack(own, job->kind, &entries);
    region_close(scratch);
}

static void count_all(region *scratch, void *context)
{
    (void)scratch;
    counting *work = context;
    parallel_for(work->memory, work->threads, work->jobs.count, count_job, work);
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

static void plan_runs(counting *work, change_list changes)
{
    for (change_list words = changes; changes.count;) {
        size_t index = work->runs.count;
        change_list slice = take_slice(&changes, RUN_TOKENS);
        run planned = {0};
        for_each (s, &slice) {
            planned.tokens += s->length;
            planned.sentences += (s->count > 0) - (s->stored_count > 0);
        }
        vec_push(work->memory, &work->runs, planned);
        if (index % RUNS_PER_WORD_COUNT == 0) {
            change_list wide = take_slice(&words, 0);
            for (int i = 0; i < RUNS_PER_WORD_COUNT; i++)
                wide.count += take_slice(&words, RUN_TOKENS).count;
            if (work->with_ngrams)
                vec_push(work->memory, &work->jobs, (counting_job){JOB_NGRAMS, wide, .run = index});
            vec_push(work->memory, &work->jobs, (counting_job){TALLY_WORDS, wide, .run = index});
            vec_push(work->memory, &work->jobs, (counting_job){TALLY_BIGRAMS, wide, .run = index});
        }
        vec_push(work->memory, &work->jobs, (counting_job){TALLY_PHRASES, slice, .run = index});
        vec_push(work->memory, &work->jobs, (counting_job){TALLY_USERS, slice, .run = index});
    }
}

/* `paired` are the sentences among which to look for new pairs. */
static void write_changes(gs_store *store, region *memory, change_list changes, change_list paired,
                          unsigned threads, bool with_ngrams)
{
    if (!changes.count)
        return;
    counting *work = NEW(memory, counting, 1);
    work->memory = region_child(memory);
    work->with_ngrams = with_ngrams;
    plan_runs(work, changes);
    int64_t tokens = work->runs.at[0].tokens;
    work->threads = tokens < RUN_TOKENS ? 1 : threads;
    background *task = background_start(
        memory, work->memory, tokens < FEWEST_TOKENS_FOR_THREADS ? 1 : threads, count_all, work);
    pairs_add(store, memory, &paired);
    background_wait(task);
    for_each (counted, &work->runs)
        runs_append(store, memory, counted);
    runs_merge(store, memory);
    for_each (job, &work->jobs)
        if (job->ngrams)
            ngrams_append(store, memory, job->ngrams);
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
        ngrams_clear(store, scratch);
        changes = changes_in(scratch, m, true);
    }
    write_changes(store, scratch, changes, paired, threads, true);
    region_close(scratch);
}

void tallies_recount(gs_store *store, region *memory, const model *m, unsigned threads)
{
    region *scratch = region_child(memory);
    runs_clear(store, scratch);
    ngrams_clear(store, scratch);
    pairs_clear(store, scratch);
    change_list changes = changes_in(scratch, m, true);
    write_changes(store, scratch, changes, changes, threads, true);
    region_close(scratch);
}

void tallies_recount_shown(gs_store *store, region *memory, const model *m)
{
    region *scratch = region_child(memory);
    change_list changes = changes_in(scratch, m, true);
    write_changes(store, scratch, changes, changes, 0, false);
    region_close(scratch);
}
