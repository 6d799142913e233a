/* Finds the slots of any sentence, in a version that has been taught by examples. */
#ifndef STORE_SLOTS_H
#define STORE_SLOTS_H

#include "grammar/spans.h"

/* Threads can share it. */
typedef struct slot_model slot_model;
/* One thread's working memory. */
typedef struct slot_finder slot_finder;

/* NULL unless the version has frames, and examples that mark slots. Spans will have the types of
 * `parsed`, a grammar of the same version. */
const slot_model *slot_model_load(gs_store *store, region *memory, int64_t version,
                                  const grammar *parsed);
slot_finder *slot_finder_new(region *memory, const slot_model *slots);
/* S, a kind and its slots, as the corrections would have them. Valid until the finder's next use.
 */
const bracket_list *slots_find(slot_finder *finder, const char *const *spellings, uint32_t length);

#endif
