/* The settings and the blocks as a version keeps them.
 *
 * A member is kept as a hash of its text, which needs no sentence in particular. So the blocks
 * outlast any revert, less the members that have left the matrix. */
#ifndef LEARN_EMILE_NOTES_H
#define LEARN_EMILE_NOTES_H

#include "learn/emile/blocks.h"
#include "learn/revision.h"

/* Replaces `notes`, which grow in `memory`. */
void notes_write(region *memory, const clustering *found, method_notes *notes);

/* False, and `settings` stay as they are, if the notes are not EMILE's. */
bool notes_read_settings(const method_notes *notes, emile_settings *settings);
/* Adds the blocks that are still in the matrix, if the notes are EMILE's. */
void notes_read_blocks(const method_notes *notes, clustering *found);

#endif
