/* The parts of a commit, and what they share. */
#ifndef STORE_DELTA_H
#define STORE_DELTA_H

#include "store/working_set.h"

typedef struct {
    gs_store *store;
    working_set *set;
    region *memory; /* lasts for one part */
    model *model;
    grammar *grammar;
    bool is_batch;         /* sentences come in, as opposed to coming back */
    sql_value version;     /* the new one */
    version_totals totals; /* brought up to date by the parts */
} delta;

/* Each gives what is new its stored id. Rules need those of symbols, and sentences those of rules.
 */
void commit_words(delta *d);
void commit_types(delta *d);
void commit_rules(delta *d);
void commit_bigrams(delta *d);
void commit_sentences(delta *d);
/* Needs the batch's arrivals too. */
void commit_templates(delta *d);

/* A statement of commit.sql. */
sql_query *delta_query(const delta *d, const char *name);
sql_rows *delta_rows(const delta *d, const char *name);
/* The highest id in use, by such a statement; 0 if there is none. */
uint32_t delta_last_id(const delta *d, const char *name);

/* Rows are written in the order of their keys, which visits each page once. */
typedef struct {
    uint64_t key;
    uint32_t id;
} keyed_id;

typedef VEC(keyed_id) keyed_list;

/* By key, then by id. */
void sort_by_key(keyed_list *items);

#endif
