/* Runs one job on a second thread while the caller goes on. */
#ifndef BASE_BACKGROUND_H
#define BASE_BACKGROUND_H

#include "base/region.h"

typedef struct background background;

/* `own` is the only region in which the job may allocate or fail. It closes with the caller's. */
typedef void background_job(region *own, void *context);

/* Closing `memory` waits for the job, which may read its blocks but not those of its children.
 * With one thread, the job is put off until background_wait. */
background *background_start(region *memory, unsigned threads, background_job *job, void *context);
/* Call it once. Raises the job's failure, if any, on the caller's region. */
void background_wait(background *task);

#endif
