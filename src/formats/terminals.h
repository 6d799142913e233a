/* The terminals of a grammar of exact text: pieces of that text, and patterns. */
#ifndef FORMATS_TERMINALS_H
#define FORMATS_TERMINALS_H

#include "formats/outline.h"
#include "grammar/pattern.h"

/* The same language with terminals for words, which the functions below read. A pattern stands for
 * the members that it matches. With `joined`, neighbouring pieces of text are one terminal. */
outline with_terminals(region *memory, const outline *o, bool joined);

static inline bool terminal_is_pattern(const char *terminal)
{
    return *terminal == '/';
}

/* The text, or the pattern. */
static inline const char *terminal_text(const char *terminal)
{
    return terminal + 1;
}

/* What a pattern's tokens are, such as "number". */
const char *pattern_name(const token_pattern *shape);
/* By symbol, a distinct name in capitals for each terminal that is a pattern; else NULL. */
const char *const *name_patterns(region *memory, const grammar *g);

#endif
