/* Which kind of unit follows which as a matter of course. */
#ifndef LEARN_STARTS_CHUNKS_LINKS_H
#define LEARN_STARTS_CHUNKS_LINKS_H

#include "learn/revision.h"
#include "learn/starts/chunks/outline.h"

/* [outer * unit_kinds + inner], for the links in the listed sentences. They are judged by those
 * sentences and, unless `stored` is NULL, by the uses that the grammar has counted already. */
bool *links_regular(region *memory, const layout *plan, const model *m, const id_list *sentences,
                    const class_id *class_of, const lookup *stored);

#endif
