/* Turns the parser's analysis of a sentence into a derivation, with the rules that it lacks. */
#ifndef LEARN_SEARCH_PIECES_H
#define LEARN_SEARCH_PIECES_H

#include "grammar/parser.h"

/* A type with so many rules is a slot: it takes a new word without a search. */
enum { RULES_OF_A_SLOT = 12 };

/* Longer sentences can be so ambiguous that parsing them all would take hours. They stay flat once
 * a budget is spent. */
enum { LONGEST_ALWAYS_PARSED = 64 };

/* One thread's means to analyse a model's sentences. It adds nothing to the model. */
typedef struct {
    region *memory;
    const parser *parser;
    chart *chart;
    VEC(const char *) spellings;
    id_list words, guesses;
    VEC(parse_piece) pieces;
} analyser;

analyser analyser_new(region *memory, const parser *p);
/* As parse_best. Words marked in `forgotten`, which may be NULL, are taken to be unknown. */
parse_result analyse(analyser *a, const model *m, sentence_id id, const bool *forgotten);
/* The same, but unless that is whole, unknown words stay bare, except values that go to slots: a
 * guess without a rule around it is often wrong, and hard to take back. */
parse_result analyse_warily(analyser *a, const model *m, sentence_id id);

/* One that outlasts the chart. */
parse_result copy_analysis(region *memory, parse_result analysis);

/* Ids, numbers, addresses and the like. This only suggests: the score decides. */
static inline bool looks_like_value(const symbol *s)
{
    return s->is_word && strpbrk(s->text, "0123456789");
}

/* Whether the analysis is a derivation from S, once each unknown word joins its guessed class. */
static inline bool analysis_is_whole(const parse_result *analysis)
{
    return analysis->piece_count == 1 && analysis->pieces->symbol == START_SYMBOL;
}

/* Whether each guess names a type, other than S, of at least so many rules. */
bool guesses_are_in_types_of(const grammar *g, const parse_result *analysis, uint32_t rules);

/* Adds a rule for each guess and, unless the analysis is whole, S -> its pieces. */
void derive_from_analysis(model *m, sentence_id id, const parse_result *analysis, region *scratch);

#endif
