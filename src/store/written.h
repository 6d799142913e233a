/* Commits a grammar that someone wrote, as a correction that learning then keeps to. */
#ifndef STORE_WRITTEN_H
#define STORE_WRITTEN_H

#include "store/working_set.h"

/* Makes `written` the grammar of the next version. Every type in a body must have a live rule, and
 * each rule's prior plus its frequency is its weight. A stored sentence that it cannot derive gets
 * a rule of its own.
 *
 * A type whose `text` is a name is the stored type of that name. One whose text or `origin` is an
 * id keeps that id if the store has never used it, or if the two types have members in common. */
void written_grammar_commit(working_set *set, region *scratch, const grammar *written,
                            gs_version_label label);

bool written_word_is_stored(gs_store *store, region *scratch, const char *word);

#endif
