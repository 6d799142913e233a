/* Loads what a batch needs of the newest version into a revision, and the rest on request.
 *
 * The counts of symbols and the totals come from the store, and cover the rules that are not
 * loaded too. So loading a rule or a sentence changes no count. */
#ifndef STORE_WORKING_SET_H
#define STORE_WORKING_SET_H

#include "grammar/transfer.h"
#include "learn/revision.h"
#include "store/catalog.h"
#include "store/reader.h"

enum { NO_ANCHOR = 0 }; /* the anchor of a rule without words */

typedef struct {
    revision *next;
    version_totals before;
    method_notes stored_notes;
    table *withdrawn; /* by sentence: how many of its arrivals have been taken out */

    reader in;
    symbol_id words_known; /* the words before this symbol have been looked up */
    bool all_phrases;      /* every rule without words is loaded */
    bool all_sentences, has_corrections, reconciled;
    sql_query *word;
    text_buffer text; /* scratch */
} working_set;

/* Loads the types and the notes. Call it within store_write. */
working_set *working_set_open(gs_store *store, region *memory);
/* Loads the rules that a revision has at first, given that the model has the batch's words. */
void working_set_load_rules(working_set *set);
/* Loads every rule. */
void working_set_load_grammar(working_set *set);
/* Adds one arrival to the batch, with the sentence's stored count and derivation if it has any. */
sentence_id working_set_add(working_set *set, const symbol_id *words, uint32_t length);

/* The model's id for a stored type, live or dead. An id that was never used gives a new type. */
symbol_id working_set_type(working_set *set, uint32_t stored);
/* The model's id for a stored sentence; ID_NONE if it is not in the corpus. */
sentence_id working_set_sentence(working_set *set, uint32_t stored);
/* The model's id for any sentence, with what the store has of it. */
sentence_id working_set_find(working_set *set, const symbol_id *words, uint32_t length);

/* Prepares to put another grammar in the place of this one: loads everything, and drops the priors.
 * The transfer lives in `memory`. */
transfer working_set_replace(working_set *set, region *memory, const grammar *other);

/* Finds the words and rules that look new but are stored, and adds their stored counts. Only then
 * do the grammar's counts describe the next version; nothing may be learned afterwards. */
void working_set_reconcile(working_set *set);

/* How often the sentence has come in with the batch. */
static inline int64_t arrivals_in_batch(const working_set *set, const sentence *s)
{
    return s->count - s->stored_count +
           table_get(set->withdrawn, (uint64_t)(s - set->next->model->sentences.at), 0);
}

static inline bool rule_was_live(const rule *r)
{
    return r->stored_frequency > 0 || r->stored_prior > 0;
}

#endif
