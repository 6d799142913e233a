/* What the method remembers of its starts. A corpus usually has one analysis; it has more once
 * batches of another kind of text have come, each with a start of its own. */
#ifndef LEARN_MDL_ANALYSES_H
#define LEARN_MDL_ANALYSES_H

#include "learn/starts/start.h"

typedef struct {
    const start *start;
    double tokens; /* that it was made from */
    method_notes notes;
} analysis;

typedef VEC(analysis) analysis_list; /* the one last used comes last */

/* Empty if the notes are another method's, or those of format 1. */
analysis_list analyses_read(region *memory, const method_notes *stored);
void analyses_write(const analysis_list *analyses, region *memory, method_notes *notes);

#endif
