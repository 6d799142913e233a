/* A layout as the notes that the store keeps between versions. */
#ifndef LEARN_STARTS_CHUNKS_NOTES_H
#define LEARN_STARTS_CHUNKS_NOTES_H

#include "learn/revision.h"
#include "learn/starts/chunks/layout.h"

/* NULL unless the notes hold a layout. */
layout *layout_read(region *memory, const method_notes *notes);
/* New roles only append to what was read. */
void layout_write(const layout *plan, region *memory, method_notes *notes);

#endif
