/* What can be recounted from the newest sentences and their derivations: word bigrams, members,
 * pairs, n-grams and the index of sentences by rule. Ids here are stored ids, a model's origins. */
#ifndef STORE_TALLIES_TALLIES_H
#define STORE_TALLIES_TALLIES_H

#include "grammar/model.h"

/* Counts how each sentence of `m` differs from its stored state. The commit calls it once the core
 * rows are written and all that those sentences use, or used, has its origin. */
void tallies_commit(gs_store *store, region *memory, const model *m, unsigned threads);
/* Replaces all tallies with those of `m`, a whole corpus, whatever its stored state. Afterwards no
 * row refers to a sentence, rule or word that the corpus lacks. */
void tallies_recount(gs_store *store, region *memory, const model *m, unsigned threads);
/* Fills empty tables with those of them that views show. */
void tallies_recount_shown(gs_store *store, region *memory, const model *m);

/* Appends up to `limit` of the sentences whose derivations use the rule, latest first. For a rule
 * of one word, some may have that word under another type instead. */
void tallies_users(gs_store *store, region *memory, uint32_t stored_rule, size_t limit,
                   id_list *found);

#endif
