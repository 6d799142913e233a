/* Builds derivations from outlines, adding the rules and types that they need. */
#ifndef LEARN_STARTS_CHUNKS_DERIVE_H
#define LEARN_STARTS_CHUNKS_DERIVE_H

#include "learn/starts/chunks/layout.h"

void derive_phrases(region *memory, layout *plan, model *m, const id_list *sentences,
                    const class_id *class_of);

#endif
