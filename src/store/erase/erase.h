/* Erasing text from every version: the one exception to "a version never changes". */
#ifndef STORE_ERASE_ERASE_H
#define STORE_ERASE_ERASE_H

#include <jansson.h>

#include "base/table.h"
#include "grammar/grammar.h"
#include "store/sets.h"

typedef struct {
    gs_store *store;
    arrival_set arrivals;        /* of any version */
    const char *text;            /* if not NULL, it is to go from labels and imported rules too */
    table *rules;                /* the stored rules whose priors are to go */
    int64_t labels, corrections; /* that held the text */
} erasure;

/* The steps, in order, within one store_write. The first finds the imported rules that have words
 * which only those arrivals had, and takes the text out of labels and corrections. */
erasure erasure_begin(gs_store *store, region *memory, const arrival_set *arrivals,
                      const char *text);
/* Drops the priors of these stored rules from a whole grammar, and of those that are left with a
 * type that has no rules. The next version must be committed so, and without the arrivals. */
void drop_priors(grammar *g, const table *stored_rules);
/* Rewrites the earlier versions, deletes what none has any more, and records the erasure. */
void erasure_finish(const erasure *plan, region *memory);

/* Appends, as "table.column", each place where the store has the text. */
void store_find_text(gs_store *store, region *memory, const char *text, json_t *places);

/* ---- For this folder ---- */

table *find_telltale_rules(gs_store *store, region *memory, const arrival_set *arrivals,
                           const char *text);
/* Returns how many went. */
int64_t erase_corrections(const erasure *plan, region *memory);
void erase_loose_pins(const erasure *plan, region *memory);
void rewrite_history(const erasure *plan, region *memory);

#endif
