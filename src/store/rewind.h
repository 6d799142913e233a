/* Loads every type, rule and sentence that is stored, and winds their counts back a version at a
 * time. Only what a commit changed is read again, so the whole history costs little more than its
 * size. */
#ifndef STORE_REWIND_H
#define STORE_REWIND_H

#include "store/reader.h"

/* Changes in falling order of the newest version in which they show. */
typedef struct {
    sql_query *row;
    bool has_row;
} change_stream;

/* The sums are unsigned, so that a damaged count cannot overflow them. */
typedef struct {
    uint64_t sentences, tokens, distinct_sentences, distinct_tokens;
} corpus_size;

typedef struct {
    reader in; /* the rules have their stored counts, and the types the sums of those */
    symbol_counts *stored_types; /* by symbol */
    uint64_t *uses;              /* by rule, recounted from the derivations */
    corpus_size size;

    change_stream type_changes, rule_changes, sentence_changes;
} history_walk;

/* Shows the newest version. */
history_walk *rewind_open(gs_store *store, region *memory);
/* Goes back to a version. */
void rewind_to(history_walk *walk, int64_t version);
/* Adds to a sentence's count, and keeps `uses` and `size` in step, but not the rules' counts. */
void rewind_add(history_walk *walk, sentence *s, int64_t count);

typedef struct {
    int64_t words, types;
} symbol_totals;

/* Those that the grammar's rules have. */
symbol_totals symbols_in_use(const grammar *g);

#endif
