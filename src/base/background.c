#include "base/background.h"

#include <pthread.h>

#include "base/parallel.h"

struct background {
    region *caller, *own;
    background_job *job;
    void *context;
    pthread_t thread;
    bool running;
    gs_error error;
};

static void do_job(region *scratch, void *context)
{
    (void)scratch;
    background *task = context;
    task->job(task->own, task->context);
}

static void *run(void *context)
{
    background *task = context;
    region_try(task->own, do_job, task, &task->error);
    return NULL;
}

static void join_and_close(void *resource)
{
    background *task = resource;
    if (task->running)
        pthread_join(task->thread, NULL);
    region_close(task->own);
}

background *background_start(region *memory, unsigned threads, background_job *job, void *context)
{
    background *task = NEW(memory, background, 1);
    /* A child would be closed before the thread is joined. */
    *task = (background){.caller = memory, .own = region_root(), .job = job, .context = context};
    if (!task->own)
        region_out_of_memory(memory);
    region_defer(memory, join_and_close, task);
    gs_monitor silent = region_monitor(memory);
    silent.progress = NULL;
    region_watch(task->own, &silent);
    task->running =
        parallel_threads(threads) > 1 && pthread_create(&task->thread, NULL, run, task) == 0;
    return task;
}

void background_wait(background *task)
{
    if (task->running)
        pthread_join(task->thread, NULL);
    else
        run(task);
    task->running = false;
    if (task->error.status != GS_OK)
        region_fail(task->caller, task->error.status, "%s", task->error.message);
}
