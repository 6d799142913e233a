/* The samples as the search sees them: a word for each keyword, operator and kind of value, and
 * perhaps none for white space. */
#ifndef LEARN_STARTS_FORMAT_SYNTAX_H
#define LEARN_STARTS_FORMAT_SYNTAX_H

#include "learn/search/searcher.h"
#include "learn/starts/format/lexer.h"

enum { SEARCHED_WORDS = 6000 }; /* in the sample that is searched, at an effort of 1 */

typedef struct {
    const lexed_corpus *corpus;
    gap_kind least_seen;      /* lesser gaps are hidden from the search */
    model *model;             /* with no rules */
    id_list lexeme_of;        /* by word: one that it stands for */
    sentence_id *sentence_of; /* by sample */
    body_prior prior;
    /* By word: whether a phrase can begin or end with it, and whether it stands outside brackets.
     */
    bool *can_begin, *can_end, *at_top;
    double symbol_bits; /* what the prior asks for each symbol of a rule */
} syntax_view;

/* view.c */
syntax_view *syntax_view_new(region *memory, const lexed_corpus *corpus, gap_kind least_seen);

static inline bool gap_is_hidden(const syntax_view *view, const lexeme *l)
{
    return l->gap && l->gap < view->least_seen;
}

/* NULL for a type. */
static inline const lexeme *view_lexeme(const syntax_view *view, symbol_id id)
{
    return id == START_SYMBOL || id >= view->lexeme_of.count
               ? NULL
               : &view->corpus->lexemes.at[view->lexeme_of.at[id]];
}

/* Whether it is marks, of which the first is one of these. */
static inline bool is_mark_among(const syntax_view *view, symbol_id id, const char *marks)
{
    const lexeme *l = view_lexeme(view, id);
    return l && l->kind == LEXEME_MARKS && strchr(marks, *lexeme_text(view->corpus, l));
}

/* The lexemes of a sample that its sentence covers: all but the white space at its ends. */
typedef struct {
    const uint32_t *first, *end;
} lexeme_range;

lexeme_range sample_body(const lexed_corpus *corpus, size_t sample);

/* brackets.c: derives the admitted sentences so that brackets nest. */
typedef enum {
    NEST_LISTS,    /* what a bracket holds is split at separators */
    NEST_CHAIN,    /* it is a chain, with a type for each symbol that can come before */
    NEST_AS_WHOLE, /* it is a sentence */
    NEST_FLAT,
    NEST_LONG_CHAIN, /* a type for each pair of symbols */
    NEST_STYLES
} nesting_style;

void derive_nested(searcher *c, const syntax_view *view, nesting_style style);

/* resume.c: derives them as the samples were, and in pieces where those were not. */
void derive_as_stored(searcher *c, const syntax_view *view);

/* lengths.c: what the lengths of the trial's sentences cost under `g`. */
double length_bits(searcher *c, const grammar *g);

/* demote.c: takes each doubtful keyword for a name if its sentences still parse then. */
void demote_keywords(searcher *c, const syntax_view *view);

/* generalise.c: the recursion that small examples only hint at. */
void generalise(searcher *c, const syntax_view *view);

typedef struct {
    const syntax_view *view;
    model *trial; /* of the view's model */
} syntax;

/* structure.c: the best syntax found, with every sentence derived. */
syntax find_syntax(region *memory, const lexed_corpus *corpus, const gs_learn_options *options);

#endif
