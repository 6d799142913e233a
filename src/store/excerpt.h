/* Any version's grammar and sentences, read by index and only as far as they are asked for. */
#ifndef STORE_EXCERPT_H
#define STORE_EXCERPT_H

#include "store/reader.h"

typedef struct {
    id_list stored;   /* its rules, commonest first */
    bool has_types;   /* some body has a type */
    bool has_phrases; /* some body has several symbols */
} head_summary;

typedef struct {
    const char *id, *name; /* as users see them; `name` may be NULL */
    int64_t first_version;
    head_summary *rules; /* NULL until it is asked for */
} type_entry;

typedef struct {
    int64_t frequency;
    double prior;
} rule_weight; /* zero for a rule that is not in the grammar */

typedef struct {
    gs_store *store;
    region *memory;
    int64_t version;
    bool newest;
    int64_t sentences, tokens, rule_count; /* of the whole version */
    /* Every type, and the rules and sentences read so far. A type's `stored` counts are the
     * version's. Sentences have derivations, but no counts. */
    model *model;
    bool whole;              /* every rule has been read */
    VEC(type_entry) entries; /* by symbol, for types */

    reader in;
    table *sentence_ids; /* by stored id */
    table *past_rules;   /* places in `past_weights`, for rules that have changed since */
    VEC(rule_weight) past_weights;
    sql_query *rule_query, *head_query, *sentence_query;
} excerpt;

excerpt *excerpt_open(gs_store *store, region *memory, int64_t version);

/* A type that is not in this version has no stored rules. */
symbol_id excerpt_type(excerpt *part, uint32_t stored);
bool excerpt_has_type(const excerpt *part, uint32_t stored);
/* ID_NONE for a rule that is not in this version. */
rule_id excerpt_rule(excerpt *part, uint32_t stored);
/* The same for a rule that must be in it. */
rule_id excerpt_held_rule(excerpt *part, uint32_t stored);
const head_summary *excerpt_head(excerpt *part, symbol_id head);
/* Up to `limit` rules, commonest first. */
id_list excerpt_rules_of(excerpt *part, symbol_id head, size_t limit);
id_list excerpt_rules_with_body(excerpt *part, const symbol_id *body, uint32_t length);
/* Whether reading every rule takes only a few milliseconds. */
bool excerpt_is_small(const excerpt *part);
void excerpt_read_all(excerpt *part);
/* Together these read every rule that a sentence of the words in `wanted` could use. */
void excerpt_read_words(excerpt *part, const interner *wanted);
void excerpt_read_wordless(excerpt *part);
/* ID_NONE for a sentence that is not in this version's corpus. */
sentence_id excerpt_sentence(excerpt *part, uint32_t stored);

/* A rule's weight in this version, given its row as it is now, in the reader's columns. */
rule_weight excerpt_weight(excerpt *part, sql_query *row);

static inline double total_weight(rule_weight weight)
{
    return (double)weight.frequency + weight.prior;
}

#endif
