/* Which kind of unit follows which as a matter of course. */
#ifndef LEARN_MDL_PHRASES_LINKS_H
#define LEARN_MDL_PHRASES_LINKS_H

#include "learn/mdl/phrases/outline.h"

/* [outer * unit_kinds + inner], judged by the listed sentences and by the uses that the grammar's
 * phrase types have already. */
bool *links_regular(region *memory, const layout *plan, const model *m, const id_list *sentences,
                    const class_id *class_of);

#endif
