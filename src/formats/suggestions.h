/* What `teach suggest` writes. */
#ifndef FORMATS_SUGGESTIONS_H
#define FORMATS_SUGGESTIONS_H

#include "base/region.h"

void suggestions_write(gs_store *store, region *memory, const gs_suggest_options *options,
                       const gs_sink *text);

#endif
