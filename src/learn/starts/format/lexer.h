/* The learned lexer. The tokeniser knows nothing of a format; the lexer joins its tokens into
 * strings, comments, tags and operators, and tells keywords from values. */
#ifndef LEARN_STARTS_FORMAT_LEXER_H
#define LEARN_STARTS_FORMAT_LEXER_H

#include "grammar/exact.h"
#include "grammar/model.h"

/* How a string or a comment is marked off. */
typedef struct {
    const char *opener, *closer; /* marks; with no closer, it runs to the end of the line */
    bool is_quote, has_escapes, spans_lines;
} delimiter;

typedef VEC(delimiter) delimiter_list;

typedef enum {
    LEXEME_MARKS,
    LEXEME_WORD,
    LEXEME_NUMBER, /* any word that begins with a digit */
    LEXEME_GAP,
    LEXEME_DELIMITED /* and on from here, one for each delimiter */
} lexeme_kind;

/* A name's sort has a bit for each: it begins with a capital, or with '_', or holds a digit. */
enum { NAME_FEATURES = 3, SORTS = 1 << NAME_FEATURES };

/* What can stand between two lexemes. */
typedef enum { GAP_NONE, GAP_SPACE, GAP_BREAK, GAP_INDENT, GAP_KINDS } gap_kind;

typedef struct {
    const symbol_id *words;
    uint32_t length;
    uint32_t kind; /* a lexeme_kind */
    gap_kind gap;
    uint32_t same_as; /* the first lexeme that differs at most in case, if case does not count */
    uint32_t uses;
    uint32_t sort;    /* tells apart names that differ in looks and stand in different places */
    bool is_doubtful; /* a keyword that may well be a rare name */
    bool is_value;    /* else it stands for itself, as a keyword does */
    int nesting;      /* 1 if it opens a bracket or an element, -1 if it closes one */
} lexeme;

typedef struct {
    const model *samples;
    delimiter_list delimiters;
    VEC(lexeme) lexemes; /* the distinct ones */
    id_list *texts;      /* by sample: its lexemes */
} lexed_corpus;

lexed_corpus lex_samples(region *memory, const model *samples);

/* delimiters.c: the kinds of string and comment that the samples have. */
delimiter_list find_delimiters(region *memory, const model *samples);
/* Where the string or comment that opens at `start` ends, and which it is; 0 if none does. */
uint32_t delimited_end(const grammar *g, const delimiter_list *known, const sentence *s,
                       uint32_t start, uint32_t *which);

/* keywords.c: sets `same_as` and `is_value` of words and strings. */
void find_keywords(region *memory, lexed_corpus *corpus);

static inline const char *word_at(const grammar *g, const sentence *s, uint32_t position)
{
    return position < s->length ? g->symbols.at[s->words[position]].text : "";
}

static inline const char *lexeme_text(const lexed_corpus *corpus, const lexeme *l)
{
    return corpus->samples->grammar->symbols.at[l->words[0]].text;
}

/* Whether each of the ASCII `marks` is a token, from `position` on. */
bool marks_stand_at(const grammar *g, const sentence *s, uint32_t position, const char *marks);
gap_kind gap_of_word(const char *word);

#endif
