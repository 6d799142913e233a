/* What reports ask of a version, on top of the loader. Its types go by their ids. */
#ifndef STORE_EXCERPT_H
#define STORE_EXCERPT_H

#include "store/reader.h"

typedef struct head_summary {
    id_list stored;   /* its rules, commonest first */
    bool has_types;   /* some body has a type */
    bool has_phrases; /* some body has several symbols */
} head_summary;

typedef reader excerpt;

excerpt *excerpt_open(gs_store *store, region *memory, int64_t version);

/* A type that is not in this version has no stored rules. */
symbol_id excerpt_type(excerpt *part, uint32_t stored);
bool excerpt_has_type(const excerpt *part, uint32_t stored);
/* For a rule that must be in it. */
rule_id excerpt_held_rule(excerpt *part, uint32_t stored);
const head_summary *excerpt_head(excerpt *part, symbol_id head);
/* Up to `limit` rules, commonest first. */
id_list excerpt_rules_of(excerpt *part, symbol_id head, size_t limit);
id_list excerpt_rules_with_body(excerpt *part, const symbol_id *body, uint32_t length);
/* Whether reading every rule takes only a few milliseconds. */
bool excerpt_is_small(const excerpt *part);

#endif
