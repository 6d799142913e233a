/* Commits a grammar that someone wrote, to learn on from. */
#ifndef API_WRITTEN_H
#define API_WRITTEN_H

#include "store/catalog.h"

/* written_grammar_commit in a transaction of its own; creates the store if its mode allows. Raises
 * failures on `memory`, which lies below the store's region. `tokens` comes from
 * settings_for_input.
 */
void commit_written_grammar(gs_store *store, region *memory, const grammar *written,
                            const token_settings *tokens, const gs_version_label *label);

#endif
