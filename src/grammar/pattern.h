/* The tokens that an open type takes, as a regular expression of a narrow form: a set for the first
 * character, a set for the rest, and a count, as in [a-z][a-z0-9_]* or [A-Z][0-9]{1,3}. One set may
 * serve for both, as in [^"]+ or [0-9]{4}. Every export can write such a pattern, and two of them
 * intersect in a third, which a lexer with disjoint tokens needs. */
#ifndef GRAMMAR_PATTERN_H
#define GRAMMAR_PATTERN_H

#include <unicode/uset.h>

#include "base/vec.h"

#define ANY_LENGTH UINT32_MAX

typedef struct token_pattern {
    const USet *first, *rest;
    uint32_t shortest, longest; /* of the whole token, in characters */
} token_pattern;

/* Fails if the text is no pattern. */
const token_pattern *token_pattern_new(region *memory, const char *text);
/* Whether the whole token matches, read as exact text (exact.h). Threads may share a pattern. */
bool token_pattern_matches(const token_pattern *shape, const char *token);

/* The tokens that both take; NULL if there are none. */
const token_pattern *token_pattern_meet(region *memory, const token_pattern *a,
                                        const token_pattern *b);
/* Whether `outer` takes every token that `inner` does. */
bool token_pattern_includes(const token_pattern *outer, const token_pattern *inner);

/* How a notation writes a character, of a set, that is not plain ASCII or has a meaning there. */
typedef const char *character_escape(region *memory, UChar32 character);
/* \t, \n or \r, which most notations know; NULL for any other character. */
const char *control_escape(UChar32 character);
/* A set in brackets. If it is written by what it lacks, `negation` takes the place of "[". */
const char *character_set_text(region *memory, const USet *set, const char *negation,
                               character_escape *escape);
/* The pattern as a regular expression, with no control character and no bare slash. */
const char *token_pattern_text(region *memory, const token_pattern *shape);
/* The same, with the sets written by another notation's means. */
const char *token_pattern_joined(region *memory, const token_pattern *shape, const char *first,
                                 const char *rest);

/* An empty set that lasts as long as the region. */
USet *character_set_new(region *memory);

#endif
