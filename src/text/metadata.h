/* The metadata that a command gives to all its arrivals. */
#ifndef TEXT_METADATA_H
#define TEXT_METADATA_H

#include "base/region.h"

/* A JSON object of pairs that are written KEY=VALUE; NULL for none. Fails if one is malformed, or
 * its key comes twice, or is a column that `input` keeps. */
const char *metadata_of_pairs(region *memory, const char *const *pairs, size_t count,
                              const gs_input *input);

#endif
