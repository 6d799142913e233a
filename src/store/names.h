/* The names that users give to types. A name belongs to one type, in every version. */
#ifndef STORE_NAMES_H
#define STORE_NAMES_H

#include "base/region.h"

/* The stored id of the type that has the name; ID_NONE if none has. */
uint32_t name_holder(gs_store *store, region *memory, const char *name);

/* A user's request: fails if another live type has the name. NULL removes the name. */
void name_assign(gs_store *store, region *memory, uint32_t type, const char *name);
/* Gives the type the name, taking it from any other. */
void name_give(gs_store *store, region *memory, uint32_t type, const char *name);
/* After a merge, moves the name of `source` to `heir`. False if that has its own, or is S. */
bool name_carry(gs_store *store, region *memory, uint32_t source, uint32_t heir);
/* The same for a type that a revert takes away again, if it was ever merged. */
void name_carry_again(gs_store *store, region *memory, uint32_t source);
/* Undoes that for a type that has come back. */
void name_reclaim(gs_store *store, region *memory, uint32_t type);

#endif
