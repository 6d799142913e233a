/* What reports read of a store besides its grammar. Ids are stored ids. */
#ifndef STORE_RECORDS_H
#define STORE_RECORDS_H

#include <jansson.h>

#include "grammar/grammar.h"

/* ---- The corpus ---- */

bool store_has_word(gs_store *store, region *memory, const char *word);
/* This and the next begin a read of their own if none is under way. */
bool store_has_sentence(gs_store *store, region *memory, int64_t version, const grammar *g,
                        const id_list *words);
/* In tokens. A pass over the corpus. */
uint32_t store_longest_sentence(gs_store *store, region *memory, int64_t version);

/* ---- Members, in the newest version ---- */

typedef struct {
    const char *text;
    int64_t frequency;
} counted_text;

typedef VEC(counted_text) counted_texts;

/* Commonest first. Costs in proportion to the type's distinct members, or to its words. */
counted_texts store_members(gs_store *store, region *memory, const char *type, bool only_words,
                            size_t limit);
/* The ids, such as "T12", of the types that have this member, each with its frequency there. */
counted_texts store_types_of(gs_store *store, region *memory, const char *member);

/* ---- History. Objects are appended to `rows` oldest first. ---- */

int64_t store_oldest_version(gs_store *store, region *memory);
/* The view `versions`, up to `version`. */
void store_add_versions(gs_store *store, region *memory, int64_t version, json_t *rows);
/* The last `limit` states of a type up to `version`: version, tag, frequency and rules. */
void store_add_history(gs_store *store, region *memory, uint32_t type, int64_t version,
                       size_t limit, json_t *rows);
/* The last `limit` events that concern a type: version, operator, type and source. */
void store_add_lineage(gs_store *store, region *memory, uint32_t type, int64_t version,
                       size_t limit, json_t *rows);

typedef struct {
    bool is_merge; /* `source` went into `type`; else `type` was split from it */
    uint32_t type, source;
} descent;

typedef VEC(descent) descent_list;

/* The merges and splits after version `from`, up to and including `to`. */
descent_list store_descents(gs_store *store, region *memory, int64_t from, int64_t to);

#endif
