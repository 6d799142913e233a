/* Turns stored rows into a model's symbols, rules and sentences, trusting none of them. */
#ifndef STORE_READER_H
#define STORE_READER_H

#include "base/table.h"
#include "grammar/model.h"
#include "store/sql.h"

/* The columns that queries for the reader begin with. */
enum { TYPE_ID, TYPE_LABEL, TYPE_FREQUENCY, TYPE_PRIOR, TYPE_RULES, TYPE_MENTIONS, TYPE_SINCE };
enum { RULE_ID, RULE_HEAD, RULE_BODY, RULE_FREQUENCY, RULE_PRIOR, RULE_SINCE };
enum { SENTENCE_ID, SENTENCE_TEXT, SENTENCE_OCCURRENCES, SENTENCE_DERIVATION };

typedef struct {
    gs_store *store;
    region *memory;
    model *model;
    table *types, *rules; /* from stored ids to the model's */
    id_list symbols;      /* scratch */
    int64_t version;      /* whose traits the types get */
    sql_query *traits;
} reader;

/* For the newest version, unless `version` is then set. */
reader reader_begin(gs_store *store, region *memory, model *m);

/* Each adds the row's item with its origin, but with no counts. */
symbol_id read_type(reader *in, sql_query *row);
/* The rule's types must have been read. */
rule_id read_rule(reader *in, sql_query *row);
sentence_id read_sentence(reader *in, sql_query *row);

symbol_counts read_type_counts(const reader *in, sql_query *row);
double read_prior(const reader *in, sql_query *row, int column);
/* Uses that exceed their type's would give a probability above 1. */
void require_within_type(const reader *in, int64_t frequency, double prior,
                         const symbol_counts *type);

/* Replaces `stored_ids` with the row's derivation. */
void read_stored_rules(reader *in, sql_query *row, id_list *stored_ids);
/* Uses them up to make the sentence's derivation, in the model's region. Its rules must have been
 * read. */
derivation read_derivation(reader *in, sentence_id id, id_list *stored_ids);

/* The sentences as they were in version ?1, with ids from ?2 to ?3. */
sql_query *sentences_query(gs_store *store, region *memory);

#endif
