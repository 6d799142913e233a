/* Keeps what a method remembers between versions. */
#ifndef STORE_NOTES_H
#define STORE_NOTES_H

#include "store/working_set.h"

/* A version's notes, with stored ids for their types. */
method_notes notes_stored(gs_store *store, region *memory, int64_t version);
/* Gives the revision the notes of a version. A type that has no rules now reads as ID_NONE. */
void notes_load(working_set *set, int64_t version);
/* Writes what differs from the newest version's. Every live type must have its stored id. */
void notes_commit(working_set *set, region *scratch);

#endif
