/* The input of --format whole. */
#ifndef TEXT_WHOLE_H
#define TEXT_WHOLE_H

#include "base/region.h"

/* The input with each folder replaced by the files below it, in order of name. Hidden ones are
 * left out. */
gs_input with_folders_listed(region *memory, const gs_input *input);

#endif
