#include "base/parallel.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

enum { MOST_THREADS = 64 };

typedef struct {
    parallel_job *job;
    void *context;
    size_t count;
    atomic_size_t next;
} job_queue;

typedef struct {
    job_queue *queue;
    region *own;
    unsigned number;
    pthread_t thread;
    bool started;
    gs_error error;
} worker_state;

unsigned parallel_threads(unsigned requested)
{
    cpu_set_t usable;
    if (!requested)
        requested = sched_getaffinity(0, sizeof usable, &usable) ? 1 : CPU_COUNT(&usable);
    return MIN(requested, MOST_THREADS);
}

static void take_jobs(region *scratch, void *context)
{
    worker_state *worker = context;
    job_queue *queue = worker->queue;
    for (size_t index; (index = atomic_fetch_add(&queue->next, 1)) < queue->count;) {
        region_poll(scratch);
        queue->job(worker->own, worker->number, index, queue->context);
    }
}

static void *run_worker(void *context)
{
    worker_state *worker = context;
    if (region_try(worker->own, take_jobs, worker, &worker->error) != GS_OK)
        atomic_store(&worker->queue->next, worker->queue->count);
    return NULL;
}

void parallel_for(region *memory, unsigned threads, size_t count, parallel_job *job, void *context)
{
    if (!count)
        return;
    unsigned worker_count = (unsigned)MIN(parallel_threads(threads), count);
    job_queue queue = {job, context, count, 0};
    gs_monitor silent = region_monitor(memory);
    silent.progress = NULL;
    worker_state *workers = NEW(memory, worker_state, worker_count);
    for (unsigned i = 0; i < worker_count; i++) {
        workers[i] = (worker_state){.queue = &queue, .own = region_child(memory), .number = i};
        region_watch(workers[i].own, i ? &silent : NULL);
    }
    /* The jobs of a thread that cannot start fall to the others. */
    for (unsigned i = 1; i < worker_count; i++)
        workers[i].started = !pthread_create(&workers[i].thread, NULL, run_worker, &workers[i]);
    run_worker(&workers[0]);
    for (unsigned i = 1; i < worker_count; i++) {
        if (workers[i].started)
            pthread_join(workers[i].thread, NULL);
        region_watch(workers[i].own, NULL);
    }
    for (unsigned i = 0; i < worker_count; i++)
        if (workers[i].error.status != GS_OK)
            region_fail(memory, workers[i].error.status, "%s", workers[i].error.message);
    region_free(workers);
}
