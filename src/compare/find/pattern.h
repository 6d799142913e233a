/* A search pattern: words, * for any one token or within a word, and {TYPE} for a span of that
 * type. */
#ifndef COMPARE_FIND_PATTERN_H
#define COMPARE_FIND_PATTERN_H

#include "compare/span.h"

typedef struct {
    enum { TERM_WORD, TERM_ANY, TERM_GLOB, TERM_TYPE } kind;
    const char *text;  /* a token; else "*", "bless*" or "{TYPE}", as the user wrote it */
    const char *value; /* for a token that stands for a log's value: the raw text; else NULL */
    uint32_t stored_type;
    symbol_id type; /* for the caller to set: that type as the spans have it */
} term;

typedef struct {
    VEC(term) terms; /* at least one */
    bool has_types, in_log, lowercase;
} search_pattern;

/* Words are cut into tokens as the store's input was. */
search_pattern pattern_read(gs_store *store, region *memory, int64_t version, const char *text);

/* A sentence to search. */
typedef struct {
    const char *tokens; /* joined by spaces */
    id_list starts;     /* the byte at which each token begins, and one more for the end */
    span_list spans;    /* only for a pattern with types */
} searched_sentence;

void searched_sentence_set(region *memory, searched_sentence *s, const char *tokens);
/* Whether it has each word of the pattern: a quick test, which needs no spans. */
bool pattern_may_match(const search_pattern *wanted, const char *tokens);
/* Appends, for each stretch that matches, the token at which each term begins, and that after the
 * last. They come in order of their first tokens. */
void pattern_match(region *memory, const search_pattern *wanted, const searched_sentence *s,
                   id_list *edges);

#endif
