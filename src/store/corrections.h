/* Keeps what users have taught. A correction is in force from its version until it is undone. */
#ifndef STORE_CORRECTIONS_H
#define STORE_CORRECTIONS_H

#include "store/working_set.h"

/* Gives a correction the words and slots of its text and marks. False if there are no words, or a
 * mark has none of its own; that mark is then dropped. */
bool correction_cut(correction *c, region *scratch, grammar *g, tokeniser *splitter);

/* Gives the revision the corrections in force, unless it has them. Takes a working set. */
void corrections_load(void *source);
/* Those of a version, in the ids of a grammar loaded from this store, which gains what it lacks. */
constraints corrections_at(gs_store *store, region *scratch, grammar *g, int64_t version);
bool corrections_mark_slots(gs_store *store, region *memory, int64_t version);
/* Gives a grammar of the version the exclusions that its corrections call for. */
void corrections_exclude(gs_store *store, region *scratch, grammar *g, int64_t version);

/* Within store_commit: writes the revision's new corrections, and what they did to written rules.
 * A method of the papers takes an import as its starting point, and so ends it. */
void corrections_commit(working_set *set, region *scratch, bool ends_import);
/* Before the commit of a revision that has lost sentences: keeps what they alone showed of the
 * corrections. */
void corrections_keep(working_set *set, region *scratch);
/* Before the commit of a revert: the corrections of `version` come back into force, and no others.
 */
void corrections_revert(working_set *set, int64_t version);
/* After the older versions have been dropped. */
void corrections_prune(gs_store *store, region *scratch);

/* Adds to `report` the lists "corrections", which came into force from one version to the other,
 * and "undone", which left it. Returns whether there are any. */
bool corrections_compare(gs_store *store, region *memory, int64_t from, int64_t to, json_t *report);
/* Adds to a batch's summary the list "rejected", if it brought any sentence that the user rejected.
 */
void corrections_report_arrived(const working_set *set, region *memory, json_t *summary);
/* Fails if a method of the papers would lose a correction. It can start from an import. */
void corrections_require_none(gs_store *store, region *memory, const char *method, bool has_corpus);

/* From the stored ids of a loaded grammar's types to its own. */
table *types_by_origin(region *memory, const grammar *g);
sql_query *corrections_query(gs_store *store, region *memory, const char *name);

#endif
