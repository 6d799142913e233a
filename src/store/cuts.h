/* Changes of the token settings, which give arrivals other sentences. Call each within store_write,
 * before the commit. */
#ifndef STORE_CUTS_H
#define STORE_CUTS_H

#include "store/readings.h"

/* Makes these the store's settings, and cuts the raw text of the corpus by them into `waiting`. The
 * revision then has all the new sentences, derived flatly, and none of the old. */
intake cuts_begin(working_set *set, backlog *waiting, const token_settings *tokens);
/* For the commit: every sentence must have its stored id. */
void cuts_commit(const working_set *set, region *scratch, const intake *recut);
/* From the next version on, the settings and the arrivals' sentences are those of `version`. */
void cuts_restore(const working_set *set, int64_t version);

#endif
