/* Lets a transaction outgrow SQLite's cache without shutting readers out. */
#ifndef STORE_SPILL_H
#define STORE_SPILL_H

#include "base/region.h"

typedef struct spill spill;

/* Call it as a write transaction begins. That must be over before `memory` closes. */
spill *spill_begin(gs_store *store, region *memory);
/* Call it just before COMMIT. Readers wait from here on. */
void spill_publish(spill *pages, region *memory);

#endif
