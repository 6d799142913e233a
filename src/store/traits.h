/* Keeps the traits of types from version to version. */
#ifndef STORE_TRAITS_H
#define STORE_TRAITS_H

#include "store/reader.h"

/* Writes those that differ from what was read. The live types must have their origins. */
void traits_commit(const reader *in, region *memory, int64_t version);

#endif
