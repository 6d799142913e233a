/* New corrections on their way into a revision: their types are looked up, and each is held against
 * the corpus and the corrections in force. */
#ifndef STORE_PROPOSALS_H
#define STORE_PROPOSALS_H

#include "store/readings.h"
#include "text/marked.h"

typedef struct proposals proposals;

/* Loads all of the store. Fails unless it learns by the default method. */
proposals *proposals_begin(working_set *set, region *memory);

/* For put, remove and split. `into` names the type that a split makes, or is NULL. */
void propose_members(proposals *p, correction_kind kind, const char *type, const char *into,
                     const char *const *expressions, size_t count);
void propose_merge(proposals *p, const char *kept, const char *gone);
void propose_reject(proposals *p, const char *text);
/* Returns the sentences that are to arrive: those that the corpus lacks, or lacks their intent. */
intake propose_marked(proposals *p, const marked_list *marked, const gs_input *input);

/* Whether any of them says something new. */
bool proposals_are_new(const proposals *p);
/* After the commit, if there was one: names the new types, and adds to `report` what was done. */
void proposals_finish(proposals *p, region *memory, json_t *report);

#endif
