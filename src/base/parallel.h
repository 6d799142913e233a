/* Runs independent jobs on several threads. */
#ifndef BASE_PARALLEL_H
#define BASE_PARALLEL_H

#include "base/region.h"

/* `worker` is below parallel_threads(threads); `own` is that worker's region, the only one in
 * which a job may allocate or fail. */
typedef void parallel_job(region *own, unsigned worker, size_t index, void *context);

/* The number of workers for a request; 0 asks for one per processor. */
unsigned parallel_threads(unsigned requested);

/* Runs jobs 0 to count - 1. The workers' regions are children of `memory`, so results may stay in
 * them. If a job fails, the rest are dropped and the failure is raised on `memory`. Worker 0 is the
 * calling thread, and the only one whose progress is reported. */
void parallel_for(region *memory, unsigned threads, size_t count, parallel_job *job, void *context);

#endif
