/* The heads and bodies of the rules without words, packed so that a batch can sift them all in
 * about a millisecond. The list may also hold rules that have left the grammar. */
#ifndef STORE_SHAPES_H
#define STORE_SHAPES_H

#include "grammar/reach.h"
#include "store/reader.h"

/* Appends the shapes whose types `in` has read, in its model's ids, and their rules' stored ids. */
void shapes_read(const reader *in, region *memory, shape_list *shapes, id_list *stored_ids);
/* Adds the rules that are entering the grammar. With `whole`, `g` has every rule, and replaces the
 * list. */
void shapes_commit(gs_store *store, region *memory, const grammar *g, bool whole);

#endif
