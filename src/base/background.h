/* Runs one job on a second thread while the caller goes on. */
#ifndef BASE_BACKGROUND_H
#define BASE_BACKGROUND_H

#include "base/region.h"

typedef struct background background;

typedef void background_job(region *scratch, void *context);

/* Hands `own`, a child of `memory`, to the job until background_wait: the job may use, allocate in
 * and fail on only that. Closing `memory` waits for the job. With one thread, the job is put off
 * until background_wait. */
background *background_start(region *memory, region *own, unsigned threads, background_job *job,
                             void *context);
/* Call it once. Raises the job's failure, if any, on `memory`. */
void background_wait(background *task);

#endif
