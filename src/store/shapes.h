/* The heads and bodies of the rules without words, packed so that a batch can fetch them all in
 * under a millisecond. */
#ifndef STORE_SHAPES_H
#define STORE_SHAPES_H

#include "grammar/reach.h"
#include "store/reader.h"

text_buffer shapes_fetch(gs_store *store, region *memory);
/* Appends them in the symbols of the reader's model, with their stored ids. It runs no SQL. */
void shapes_unpack(const reader *in, const text_buffer *packed, shape_list *shapes);
/* Appends the stored ids of the newest version's, in the reader's region. */
void shapes_list_rules(const reader *in, id_list *stored);
/* Records the rules that come and go. With `whole`, `g` has every rule, and replaces the list. */
void shapes_commit(gs_store *store, region *memory, const grammar *g, bool whole);

#endif
