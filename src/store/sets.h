/* A SET, as users write it, picks arrivals: a batch ("genesis", "12"), a run of batches
 * ("genesis..malachi"), metadata ("speaker=Darcy", "source=app.log") or dates
 * ("date=2027-01..2027-03"). A comma joins conditions that must all hold. */
#ifndef STORE_SETS_H
#define STORE_SETS_H

#include "base/vec.h"

typedef struct {
    int64_t first, last; /* arrival ids, both included */
} arrival_run;

/* Ascending and disjoint. A run holds neighbours of one source and batch, with no gaps. */
typedef VEC(arrival_run) arrival_set;

enum { ANY_VERSION = -1 };

/* The arrivals in the corpus of `version` that `text` picks; all of them for NULL. Fails if the
 * text is malformed, or names a batch or a key that the store lacks. May be empty. */
arrival_set set_pick(gs_store *store, region *memory, int64_t version, const char *text);
/* The arrivals of `from` that are not in `except`. */
arrival_set set_without(region *memory, const arrival_set *from, const arrival_set *except);
/* Appends `part`. It lies within `whole`, a run of another set, whose edges it keeps. */
void set_add_part(region *memory, arrival_set *set, arrival_run part, arrival_run whole);
bool set_has(const arrival_set *set, int64_t id);
int64_t set_size(const arrival_set *set);

typedef struct {
    const char *value;
    arrival_set arrivals;
} set_group;

typedef VEC(set_group) set_groups;

/* Divides a set by "batch", "source", a key of the metadata, "date" (the day), "hour", "month" or
 * "year". Arrivals without a value are left out; fails if that is all of them. Dates and numbers
 * ascend, and other values come in order of arrival. */
set_groups set_divide(gs_store *store, region *memory, const arrival_set *set, const char *key);

#endif
