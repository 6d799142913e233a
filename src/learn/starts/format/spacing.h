/* From a syntax back to exact text. A site is a place in a rule's body: the symbol there, and the
 * gap that the search did not see before it. */
#ifndef LEARN_STARTS_FORMAT_SPACING_H
#define LEARN_STARTS_FORMAT_SPACING_H

#include "learn/starts/format/syntax.h"

/* One lexeme of a sample, where the syntax puts it. */
typedef struct {
    uint32_t site, lexeme;
    uint32_t gap_site, gap; /* of the hidden gap before it, which is ID_NONE if there is none */
} placed_lexeme;

typedef VEC(placed_lexeme) placement;

typedef struct {
    syntax found;
    uint32_t *first_site; /* by rule */
    uint32_t count;
} site_map;

site_map site_map_new(region *memory, syntax found);
/* Replaces `placed` with the sample's lexemes. The first has no gap site. */
void place_lexemes(const site_map *sites, size_t sample, region *memory, placement *placed);

/* What it costs to say where the hidden gaps of the flagged samples are. */
double hidden_gap_bits(region *scratch, syntax found, const bool *samples);

/* shapes.c: by site, the pattern of the words or numbers that come there; NULL if none do. Equal
 * patterns are one pointer. A closed set has an empty one of its own. `members` has each site's
 * distinct lexemes. */
const char **find_shapes(region *memory, const lexed_corpus *corpus, const id_list *members,
                         const uint32_t *uses, size_t sites);

/* expand.c: derives every sample of the draft, down to its tokens. */
void expand_syntax(region *scratch, syntax found, model *draft);

#endif
