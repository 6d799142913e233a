/* The tokens that an open type takes, as a regular expression. */
#ifndef GRAMMAR_PATTERN_H
#define GRAMMAR_PATTERN_H

#include "base/region.h"

typedef struct token_pattern token_pattern;

/* Fails if the text is no pattern. */
const token_pattern *token_pattern_new(region *memory, const char *text);
/* Whether the whole token matches. Threads may share a pattern. */
bool token_pattern_matches(const token_pattern *shape, const char *token);

#endif
