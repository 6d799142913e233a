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

static void *run(void *context)
{
    background *task = context;
    region_try(task->own, task->job, task->context, &task->error);
    return NULL;
}

static void join(void *resource)
{
    background *task = resource;
    if (task->running)
        pthread_join(task->thread, NULL);
    task->running = false;
}

background *background_start(region *memory, region *own, unsigned threads, background_job *job,
                             void *context)
{
    /* Children close newest first, so this one joins the thread before `own` goes. */
    region *guard = region_child(memory);
    background *task = NEW(guard, background, 1);
    *task = (background){.caller = memory, .own = own, .job = job, .context = context};
    region_defer(guard, join, task);
    gs_monitor silent = region_monitor(memory);
    silent.progress = NULL;
    region_watch(own, &silent);
    task->running =
        parallel_threads(threads) > 1 && pthread_create(&task->thread, NULL, run, task) == 0;
    return task;
}

void background_wait(background *task)
{
    if (task->running)
        join(task);
    else
        run(task);
    region_watch(task->own, NULL);
    if (task->error.status != GS_OK)
        region_fail(task->caller, task->error.status, "%s", task->error.message);
}
