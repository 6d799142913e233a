/* The most probable derivation under any context-free grammar, or the best pieces. */
#ifndef GRAMMAR_PARSER_H
#define GRAMMAR_PARSER_H

#include <math.h>

#include "grammar/model.h"

/* A grammar's live rules and probabilities as they stood when it was built. Read-only, so threads
 * can share it. The grammar may change meanwhile, but must outlast it. */
typedef struct parser parser;
/* One thread's working memory, reused from sentence to sentence. */
typedef struct chart chart;

/* Stands for a rule that the grammar lacks: some type -> a token that is new to it. */
#define GUESSED_RULE (ID_NONE - 2)

/* Spelling is learned from a grammar's last RARE_WORDS rules of one word that have at most
 * RARE_FREQUENCY uses. More would add little but time. */
enum { RARE_FREQUENCY = 2, RARE_WORDS = 8192 };

typedef struct {
    symbol_id symbol; /* a type, or a word left bare (ID_NONE for an unknown one) */
    uint32_t start, end;
    derivation tree; /* empty for a bare word */
} parse_piece;

/* Valid until the chart's next use. */
typedef struct {
    bool full;   /* in the language, so any guess is by an open type; then it is the only piece */
    bool exact;  /* the budget sufficed */
    double bits; /* of this analysis, to compare it with others; a sentence's are in prediction.h */
    const parse_piece *pieces;
    uint32_t piece_count;
    const symbol_id *guesses; /* the head of each GUESSED_RULE, in order */
    uint32_t guess_count;
    uint64_t work; /* chart steps taken */
} parse_result;

/* What predictor_bits wants of an analysis. A guess is not among a type's odds, so it gives none.
 */
static inline double bits_by_rules(const parse_result *analysis)
{
    return analysis->full && !analysis->guess_count ? analysis->bits : INFINITY;
}

parser *parser_new(region *memory, const grammar *g);
/* For a working set: takes in the rules of one word that `g` has gained since. Its types' counts
 * must already have covered them. No chart may be at work meanwhile. */
void parser_add_words(parser *p, const grammar *g);
/* Whether a live rule holds the word, which may be ID_NONE. */
bool parser_knows(const parser *p, symbol_id word);
chart *chart_new(region *memory, const parser *p);

/* Derives `input` from `goal` by rules alone, if it can; there are no pieces otherwise. The input
 * may hold types too, and the derivation then has a HOLE for each. `banned`, unless ID_NONE, is not
 * used. */
parse_result parse_whole(chart *c, symbol_id goal, const symbol_id *input, uint32_t length,
                         rule_id banned);

/* Derives a sentence by rules alone if it can, and else lets open types take new members. There are
 * no pieces if that fails too. A word is unknown if it is ID_NONE or in no live rule. `spellings`
 * is the text of each word, or NULL. */
parse_result parse_in_language(chart *c, const symbol_id *words, const char *const *spellings,
                               uint32_t length);
/* The same, or else the best pieces, with each unknown word in the class that it best fits. */
parse_result parse_best(chart *c, const symbol_id *words, const char *const *spellings,
                        uint32_t length);

#endif
