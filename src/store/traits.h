/* Keeps the traits of types from version to version. */
#ifndef STORE_TRAITS_H
#define STORE_TRAITS_H

#include "store/reader.h"

/* Gives a type that has its origin the traits that it had in the reader's version. */
void traits_read(reader *in, symbol_id type);
/* Writes those that have changed. The live types must have their origins. */
void traits_commit(gs_store *store, region *memory, const grammar *g, int64_t version);

#endif
