/* Commits a grammar that someone wrote, to learn on from. */
#ifndef API_WRITTEN_H
#define API_WRITTEN_H

#include "store/catalog.h"

/* Makes `written` the grammar of a new version, in a transaction of its own; creates the store if
 * its mode allows. Raises failures on `memory`, which lies below the store's region. `tokens` comes
 * from settings_for_input.
 *
 * Each live rule's prior, plus its frequency, becomes its prior in the store. Every type in a body
 * must have a live rule. A type is the stored one whose id or name is its `text`, or else is new,
 * with that id or name. An `origin` other than ID_NONE gives the id too, and leaves `text` for the
 * name. A stored sentence that the grammar cannot derive gets a rule of its own. */
void commit_written_grammar(gs_store *store, region *memory, const grammar *written,
                            const token_settings *tokens, const gs_version_label *label);

#endif
