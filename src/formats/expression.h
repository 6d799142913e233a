/* A type's rules as one expression with choices, options and repeats, as a person would write it.
 */
#ifndef FORMATS_EXPRESSION_H
#define FORMATS_EXPRESSION_H

#include "formats/outline.h"

typedef enum { SYMBOL, SEQUENCE, CHOICE, OPTION, ANY_NUMBER, ONE_OR_MORE } expression_kind;

/* Equal expressions are one pointer. */
typedef struct expression {
    expression_kind kind;
    symbol_id symbol;
    uint32_t count;
    const struct expression *const *parts;
} expression;

typedef struct {
    const outline *outline;
    /* By symbol; NULL for a word, and for a type that is written out where it is used. Past the
     * outline's symbols come new types, each for what one list repeats. */
    VEC(const expression *) of;
} definitions;

definitions definitions_of(region *memory, const outline *o);

static inline bool expression_is_word(const definitions *d, const expression *e)
{
    const grammar *g = d->outline->grammar;
    return e->kind == SYMBOL && e->symbol < g->symbols.count && is_word(g, e->symbol);
}

/* naming.c: by symbol, a distinct name for each defined type: the user's, else one that says what
 * it holds. With `exact`, the words are terminals (terminals.h). */
const char *const *name_by_contents(region *memory, const definitions *d, bool exact);
/* Whether the type's label is a name that the user gave it. */
bool has_given_name(const symbol *s);

#endif
